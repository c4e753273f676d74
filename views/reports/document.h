#pragma once

#include "models/analysis/overview/projectreport.h"
#include "views/drawing/chartdata.h"
#include "views/drawing/table.h"

namespace runboard {

/// A report's content, for HTML, PDF and Markdown alike. All text is printable, and still to be escaped.
struct Document
{
    struct Heading
    {
        int level = 2;
        QString text;
    };

    struct Paragraph
    {
        /// In bold, before the text.
        QString lead;
        QString text;
        Tone tone = Tone::Plain;
        /// After the text.
        QList<Anchor> links;
        bool isListItem = false;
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
    };

    using Figures = std::vector<Figure>;
    using Charts = std::vector<Chart>;
    using Block = std::variant<Heading, Paragraph, Figures, Charts, Table>;

    QString title;
    std::vector<Block> blocks;
};

/// A scope that is filtered to a run or a pull request gives a report on just that.
Document documentOf(std::span<const ProjectReport> reports);

/// The standard way to combine lambdas for `std::visit`.
template <typename... Visitors>
struct Overloaded : Visitors...
{
    using Visitors::operator()...;
};

template <typename... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

} // namespace runboard
