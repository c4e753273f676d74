#include "models/analysis/destinations.h"

#include "models/domain/text.h"

#include <ranges>

namespace runboard {
namespace {

constexpr int mostOfAKind = 30;
constexpr int latestRunsOfAWorkflow = 5;
/// Fewer letters would be found in many a commit by chance.
constexpr qsizetype shortestCommit = 6;

class DestinationSearch
{
public:
    DestinationSearch(const QString &text, const Project &project)
        : m_text(text.simplified())
        , m_words(m_text.split(u' ', Qt::SkipEmptyParts))
        , m_project(project)
    {
    }

    /// `make` is called only for a match, as there are many thousands of runs.
    void offer(Destination::Kind kind, std::optional<qint64> number, std::initializer_list<QStringView> texts,
               QStringView commit, const std::function<Destination()> &make)
    {
        bool isExact = m_text.compare(*texts.begin(), Qt::CaseInsensitive) == 0;
        const bool matches = std::ranges::all_of(m_words, [&](const QString &word) {
            if (number > 0 && QStringView(word).sliced(word.startsWith(u'#') ? 1 : 0).toLongLong() == number)
                return isExact = true;
            const auto hasWord = [&](QStringView text) { return text.contains(word, Qt::CaseInsensitive); };
            return std::ranges::any_of(texts, hasWord) || hasWord(m_project.name)
                || (word.size() >= shortestCommit && commit.startsWith(word, Qt::CaseInsensitive));
        });
        if (!matches || ++m_counts[{kind, isExact}] > mostOfAKind)
            return;
        Destination &added = m_found.emplace_back(make());
        added.kind = kind;
        added.project = m_project.id;
        added.isExact = isExact;
        if (kind != Destination::Kind::Project)
            added.note = dotted({m_project.name, added.note});
    }

    const std::vector<Destination> &found() const { return m_found; }

private:
    QString m_text;
    QStringList m_words;
    const Project &m_project;
    std::map<std::pair<Destination::Kind, bool>, int> m_counts;
    std::vector<Destination> m_found;
};

void offerJobs(DestinationSearch &search, const ProjectState &state, std::span<const RunPtr> latest)
{
    std::vector<RunPtr> runs;
    for (const Track &track : state.tracks)
        runs.insert(runs.end(), track.runs.rbegin(), track.runs.rend());
    runs.insert(runs.end(), latest.begin(), latest.end());

    QHash<QString, QHash<QString, bool>> offered;
    for (const RunPtr &run : runs) {
        QHash<QString, bool> &ofWorkflow = offered[run->run.workflowId];
        for (const Execution *job : run->latestJobs()) {
            if (std::exchange(entryFor(ofWorkflow, *job), true))
                continue;
            search.offer(Destination::Kind::Job, {}, {job->job.name, run->run.workflow}, {}, [&] {
                return Destination{.text = job->label(),
                                   .note = dotted({run->label(), run->run.branchLabel()}),
                                   .outcome = job->outcome,
                                   .link = JobRef{run.get(), job}.link()};
            });
        }
    }
}

} // namespace

std::vector<Run> latestOfEachWorkflow(std::span<const Run> runs)
{
    QHash<QString, int> counts;
    std::vector<Run> latest;
    for (const Run &run : runs) {
        if (++counts[run.workflowId] <= latestRunsOfAWorkflow)
            latest.push_back(run);
    }
    return latest;
}

std::vector<Destination> findDestinations(const QString &text, const ProjectState &state, std::span<const Run> runs,
                                          std::span<const RunPtr> latest, const ForgeData &forge, Time now)
{
    const Project &project = state.project;
    DestinationSearch search(text, project);
    search.offer(Destination::Kind::Project, {}, {project.name}, {}, [&] {
        return Destination{.text = project.name, .note = state.text(now), .outcome = state.outcome(now)};
    });
    if (!text.trimmed().isEmpty())
        offerJobs(search, state, latest);
    for (const PullRequest &pull : forge.pulls | std::views::values | std::views::reverse) {
        if (text.trimmed().isEmpty() && !pull.isOpen())
            continue;
        search.offer(Destination::Kind::Pull, pull.number, {pull.title, pull.branch, pull.author}, pull.head, [&] {
            return Destination{.text = u"#%1 %2"_s.arg(QString::number(pull.number), pull.title),
                               .note = dotted({pull.branchLabel(), pull.author}),
                               .pull = pull.number,
                               .quietSince = pull.isOpen() ? std::nullopt : std::optional(pull.updated)};
        });
    }
    for (const Run &run : runs) {
        search.offer(Destination::Kind::Run, run.number, {run.title, run.workflow, run.branch}, run.commit, [&] {
            return Destination{.text = run.label() + u' ' + run.title,
                               .note = dotted({run.branchLabel(), run.shortCommit(), dateTimeText(run.created)}),
                               .outcome = run.status.outcome,
                               .link = Link{run.id}};
        });
    }
    return search.found();
}

} // namespace runboard
