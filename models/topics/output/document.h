#pragma once

#include "models/analysis/history/errorgroups.h"
#include "models/analysis/overview/scope.h"
#include "models/topics/output/chartdata.h"
#include "models/topics/output/table.h"

namespace runboard {

/// The parts of a report, or of the detail beside a list. Their texts are still to be made printable and escaped.
namespace block {

struct Heading
{
    int level = 2;
    QString text;
    /// A pill before it.
    std::optional<Cell> badge;
};

struct Paragraph
{
    /// Its headline is in bold.
    Summary words;
    Tone tone = Tone::Plain;
    QList<Anchor> links;
    bool isListItem = false;
};

/// Lines of a log, with those of the error set off.
struct Excerpt
{
    QStringList before;
    QStringList error;
    QStringList after;
    /// It is there to be copied, so nothing may be put in front of its lines.
    bool isCommand = false;

    bool operator==(const Excerpt &) const = default;
};

struct Figure
{
    QString title;
    QString value;
    QString remark;
};

struct Chart
{
    QString title;
    ChartData data;
    /// For each point, the runs that a click lists. It may be empty.
    std::vector<RunCriteria> runs;
};

struct Heatmap
{
    HeatGrid grid;
    /// Its columns are runs, and its cells have no figures.
    bool isHistory = false;
};

/// These two are only for the window.
struct Timeline
{
    Table table;
    /// From the start of the attempt to the end of its last job.
    Seconds length{};
    QString pathNote;
};

struct Action
{
    QString text;
    Place place;
};

/// The headings that follow it. Only a report has one.
struct Contents
{
};

using Figures = std::vector<Figure>;
using Charts = std::vector<Chart>;
using Actions = std::vector<Action>;

} // namespace block

using Block = std::variant<block::Heading, block::Paragraph, block::Excerpt, block::Figures, block::Charts,
                           block::Heatmap, block::Timeline, block::Actions, block::Contents, Table>;

struct Document
{
    QString title;
    std::vector<Block> blocks;

    void addHeading(const QString &text, int level = 3) { blocks.emplace_back(block::Heading{level, text}); }
    /// These two add nothing for what is empty.
    void say(const Summary &words, Tone tone = Tone::Plain, const QList<Anchor> &links = {});
    void addTable(const QString &heading, Table table, size_t most = SIZE_MAX);
    void append(const Document &other) { blocks.insert(blocks.end(), other.blocks.begin(), other.blocks.end()); }
};

/// A main heading after the table of contents, with those under it. The numbers are places among the blocks.
struct Chapter
{
    struct Entry
    {
        size_t block = 0;
        QString title;
    };

    Entry heading;
    std::vector<Entry> sections;

    /// On one line.
    QString text() const;
};

std::vector<Chapter> chaptersOf(const Document &document);

struct TestName
{
    QString name;
};
struct RunnerLabels
{
    QString labels;
};

/// All about one row of a list.
struct Detail : Document
{
    /// Of its project. It may be null.
    ScopePtr scope;
    /// What the window offers actions for.
    std::variant<std::monostate, Finding, ErrorGroup, TestName, Deprecation, PullSummary, RunnerLabels, Link> subject;
    QString subtitle;

    DetailPtr shared() { return std::make_shared<const Detail>(std::move(*this)); }
};

/// The standard way to combine lambdas for `std::visit`.
template <typename... Visitors>
struct Overloaded : Visitors...
{
    using Visitors::operator()...;
};
template <typename... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

} // namespace runboard
