#include "models/index/queries/searchquery.h"

#include "models/domain/projects/watched.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/errorquery.h"
#include "models/index/queries/statequery.h"

#include "models/analysis/errors/testnames.h"
#include "models/index/queries/testquery.h"
#include <QSet>

namespace runboard::indexing {

namespace {

constexpr size_t mostOfAKind = 30;
constexpr size_t runsSearchedForJobs = 5;

class DestinationSearch
{
public:
    DestinationSearch(IndexedProject &project, const QString &text)
        : m_project(project)
        , m_words(text, project.project().name)
        , m_isBlank(text.trimmed().isEmpty())
    {
    }

    std::vector<Destination> find() &&
    {
        offer(Destination::Kind::Project, m_words.match({m_project.project().name}),
              [this] { return projectStateOf(m_project, m_project.project()); });
        if (!m_isBlank)
            offerJobs();
        for (const PullRequest &pull :
             listedPulls(m_project, std::string(m_isBlank ? "open" : "true") + " ORDER BY number DESC"))
            offer(Destination::Kind::Pull,
                  m_words.match({pull.title, pull.branch, pull.author}, pull.number, pull.head), [&] { return pull; });
        offerRuns();
        offerErrorsAndTests();
        return std::move(m_found);
    }

private:
    template <typename Make>
    void offer(Destination::Kind kind, SearchWords::Match match, Make make)
    {
        if (match != SearchWords::Match::None && ++m_counts[{kind, match}] <= mostOfAKind)
            m_found.push_back({make(), m_project.id(), m_project.project().name, match == SearchWords::Match::Exact});
    }

    /// From the latest runs of each workflow, those on its watched branches first.
    void offerJobs()
    {
        const RunSelection followed = followedRuns(m_project);
        for (const QString &workflow : followed.workflowIds) {
            QSet<QString> offered;
            const QStringList branches = watchedBranches(m_project.project(), workflow) << QString();
            for (const QString &branch : branches) {
                const RunSelection runs{{workflow}, branch.isEmpty() ? std::nullopt : std::optional(branch)};
                const RunSelection latest =
                    selectionOf(m_project, idsOf(rowsOf(m_project, runs, {.limit = runsSearchedForJobs})));
                for (const JobStatistics &job : tallyOf<JobTally>(m_project, latest).ranked()) {
                    if (!offered.contains(job.latest.key()))
                        offer(Destination::Kind::Job, m_words.match({job.latest.name, job.latest.run.workflow}),
                              [&] { return job.latest; });
                    offered.insert(job.latest.key());
                }
            }
        }
    }

    /// SQL narrows them down, and `SearchWords` has the last word.
    void offerRuns()
    {
        constexpr size_t mostCandidates = 300;
        const RunSelection followed = followedRuns(m_project);
        std::vector<RunRow> rows = m_words.numbers().isEmpty()
            ? std::vector<RunRow>()
            : rowsOf(m_project, followed, {"number IN (" + sqlList(m_words.numbers()) + ')'});
        const std::string others =
            "number NOT IN (" + sqlList(m_words.numbers()) + ") AND " + matchesWords(m_project, m_words.words());
        std::ranges::move(rowsOf(m_project, followed, {others, m_isBlank ? mostOfAKind : mostCandidates}),
                          std::back_inserter(rows));
        for (Run &run : must(m_project.storedRuns().runsWith(idsOf(rows)))) {
            m_project.giveWorkflowName(run);
            offer(Destination::Kind::Run, m_words.match({run.title, run.workflow, run.branch}, run.number, run.commit),
                  [&] { return run; });
        }
    }

    /// Among the runs that are indexed, as typing must not wait for the others.
    void offerErrorsAndTests()
    {
        constexpr size_t mostErrors = 8;
        constexpr size_t mostTests = 8;
        constexpr qsizetype shortestSearch = 3;
        const QString search = m_words.words().join(u' ');
        if (search.size() < shortestSearch)
            return;
        ErrorListBuilder builder({search, true, mostErrors}, {Time(), systemTime()});
        m_project.read([&] {
            builder.count(m_project, followedRuns(m_project));
            builder.rank();
            builder.describe(m_project, followedRuns(m_project));
        });
        const TestCatalogue &catalogue = testCatalogueOf(m_project);
        const QStringList words = testSearchWords(search);
        QStringList tests;
        for (const ErrorGroup &group : std::move(builder).finish({}).groups) {
            offer(Destination::Kind::Error, SearchWords::Match::Loose, [&] { return FoundError{group, search}; });
            tests += group.tests;
        }
        QSet<QString> offered;
        for (const QString &name : tests + catalogue.matching(words, mostTests)) {
            if (const QString key = catalogue.keyOf(name); matchesTest(key, words) && !offered.contains(key)) {
                offered.insert(key);
                offer(Destination::Kind::Test, SearchWords::Match::Loose, [&] { return FoundTest{name}; });
            }
        }
    }

    IndexedProject &m_project;
    SearchWords m_words;
    bool m_isBlank;
    std::map<std::pair<Destination::Kind, SearchWords::Match>, size_t> m_counts;
    std::vector<Destination> m_found;
};

} // namespace

std::vector<Destination> destinationsIn(IndexedProject &project, const QString &text)
{
    return DestinationSearch(project, text).find();
}

} // namespace runboard::indexing
