#include "models/topics/topics.h"

#include "models/topics/changes/deployments.h"
#include "models/topics/changes/ownchanges.h"
#include "models/topics/changes/pulls.h"
#include "models/topics/changes/rundata.h"
#include "models/topics/changes/runs.h"
#include "models/topics/coverage/coverage.h"
#include "models/topics/jobs/annotations.h"
#include "models/topics/jobs/cancellations.h"
#include "models/topics/jobs/heatmaps.h"
#include "models/topics/problems/deprecations.h"
#include "models/topics/problems/errors.h"
#include "models/topics/problems/problems.h"
#include "models/topics/problems/tests.h"
#include "models/topics/summaries/overview.h"
#include "models/topics/trends/cost.h"
#include "models/topics/trends/runners.h"
#include "models/topics/trends/savings.h"
#include "models/topics/trends/trends.h"

namespace runboard {

namespace {

constexpr QLatin1StringView readinessName("readiness");

std::vector<Topic> describeTopics()
{
    using enum Topic::Trait;
    const QString problems = Tr::tr("Problems");
    const QString pulls = Tr::tr("Pull requests");
    const QString matrix = Tr::tr("Matrix");
    const QString runs = Tr::tr("Runs");
    const QString trends = Tr::tr("Trends");
    return {
        {Tab::Overview, u"overview"_s, Tr::tr("Overview"), Tr::tr("Overview"),
         u"owners.md#find-what-broke-and-which-commit-did-it"_s, SpansProjects | InReports, overviewAnswer},
        {Tab::Problems,
         u"problems"_s,
         problems,
         Tr::tr("All"),
         u"rules.md#findings"_s,
         SpansProjects | NeedsNoRuns | InReports,
         problemsAnswer,
         {u"Problems"_s}},
        {Tab::Errors,
         u"errors"_s,
         problems,
         Tr::tr("Errors"),
         u"owners.md#see-whether-an-error-has-happened-before"_s,
         SpansProjects | NeedsNoRuns | InReports | InRunReports,
         errorsAnswer,
         {u"Errors"_s},
         {},
         errorCsvNames,
         Topic::Command{Tr::tr("List why jobs failed."),
                        Tr::tr("Look for these words in errors and log excerpts, by default in all history.")}},
        {Tab::Tests,
         u"tests"_s,
         problems,
         Tr::tr("Tests"),
         u"owners.md#find-the-flakiest-tests"_s,
         SpansProjects | InReports | InRunReports,
         testsAnswer,
         {u"Tests"_s, u"Slowest tests"_s},
         testListTitles(),
         testCsvNames,
         Topic::Command{Tr::tr("List the broken, flaky, recovered and slowest tests."),
                        Tr::tr("Keep to the tests with this in their name.")}},
        {Tab::Annotations,
         u"annotations"_s,
         problems,
         Tr::tr("Annotations"),
         u"rules.md#annotations-and-cancellations"_s,
         InReports | InRunReports,
         annotationsAnswer,
         {u"Annotations"_s}},
        {Tab::Deprecations,
         u"deprecations"_s,
         problems,
         Tr::tr("Deprecations"),
         u"owners.md#clear-the-deprecations"_s,
         SpansProjects | InReports | InRunReports,
         deprecationsAnswer,
         {u"Deprecations"_s}},
        {Tab::MyPulls,
         u"mine"_s,
         pulls,
         Tr::tr("Mine"),
         u"rules.md#whose-failure-it-is"_s,
         SpansProjects | NeedsNoRuns,
         ownChangesAnswer,
         {u"Pull requests"_s}},
        {Tab::Pulls,
         u"pulls"_s,
         pulls,
         Tr::tr("Everyone’s"),
         u"rules.md#whose-failure-it-is"_s,
         SpansProjects | NeedsNoRuns | InReports,
         pullsAnswer,
         {u"Pull requests"_s}},
        {Tab::Deployments,
         u"deployments"_s,
         pulls,
         Tr::tr("Deployments"),
         u"rules.md#pull-requests-and-deployments"_s,
         NeedsNoRuns | InReports,
         deploymentsAnswer,
         {u"Deployments"_s}},
        {Tab::Matrix, u"matrix"_s, matrix, Tr::tr("Heatmap"), u"using.md#matrix"_s, InReports, heatmapsAnswer},
        {Tab::Commits, u"commits"_s, matrix, Tr::tr("Commits"), u"using.md#matrix"_s},
        {Tab::History, u"history"_s, matrix, Tr::tr("Job history"), u"using.md#matrix"_s},
        {Tab::Runs, u"runs"_s, runs, runs, u"using.md#runs"_s, InReports, runsAnswer, {u"Runs"_s}, {}, jobCsvNames},
        {Tab::Cancellations,
         u"cancellations"_s,
         runs,
         Tr::tr("Cancellations"),
         u"rules.md#annotations-and-cancellations"_s,
         InReports | InRunReports,
         cancellationsAnswer,
         {u"Cancellations"_s}},
        {Tab::Coverage, u"coverage"_s, Tr::tr("Coverage"), Tr::tr("Coverage"), u"coverage.md"_s,
         NeedsNoRuns | InReports, coverageAnswer},
        {Tab::Trends,
         u"trends"_s,
         trends,
         Tr::tr("Results and speed"),
         u"using.md#trends"_s,
         InReports,
         trendsAnswer,
         {u"Jobs"_s}},
        {Tab::Cost,
         u"cost"_s,
         trends,
         Tr::tr("Cost"),
         u"owners.md#make-ci-faster-and-cheaper"_s,
         SpansProjects | InReports,
         costAnswer,
         {u"Runners"_s, u"Shares"_s, u"Job shares"_s, u"Event shares"_s},
         costListTitles(),
         costCsvNames,
         Topic::Command{Tr::tr("Say where runner time goes, and what could be saved."),
                        Tr::tr("Keep to the jobs with this in their name.")}},
        {Tab::Savings,
         u"savings"_s,
         trends,
         Tr::tr("Savings"),
         u"owners.md#make-ci-faster-and-cheaper"_s,
         SpansProjects,
         savingsAnswer,
         {u"Savings"_s}},
        {Tab::Runners,
         u"runners"_s,
         trends,
         Tr::tr("Runners"),
         u"owners.md#make-ci-faster-and-cheaper"_s,
         SpansProjects,
         runnersAnswer,
         {u"Pools"_s, u"Machines"_s},
         runnerListTitles()},
    };
}

} // namespace

QString Topic::fullTitle() const
{
    return tab == Tab::Problems || tab == Tab::MyPulls || tab == Tab::Pulls ? page : title;
}

bool Topic::hasContentIn(const Scope &scope) const
{
    if (scope.runCount() > 0)
        return true;
    return has(NeedsNoRuns) ? scope.project().marks.syncedAt.has_value()
                            : tab == Tab::Overview && scope.codeHost.hasAnything;
}

Result<Answer> Topic::ask(Index &index, const Question &question) const
{
    Result<Answer> said = answer(index, question);
    if (!said || said->isSearched || question.search.isEmpty() || said->table.rows.empty())
        return said;
    said->table.keepRowsWith(question.search);
    if (said->table.rows.empty()) {
        said->summary = {Tr::tr("Nothing matches the search.")};
        said->ifEmpty = Outcome::Skipped;
    }
    return said;
}

const std::vector<Topic> &topics()
{
    static const std::vector<Topic> all = describeTopics();
    return all;
}

const Topic &topicOf(Tab tab)
{
    return topics().at(size_t(tab));
}

std::vector<Tab> tabsBeside(Tab tab)
{
    std::vector<Tab> tabs;
    for (const Topic &topic : topics()) {
        if (topic.page == topicOf(tab).page)
            tabs.push_back(topic.tab);
    }
    return tabs;
}

std::vector<Tab> firstTabs()
{
    std::vector<Tab> tabs;
    for (const Topic &topic : topics()) {
        if (tabs.empty() || topicOf(tabs.back()).page != topic.page)
            tabs.push_back(topic.tab);
    }
    return tabs;
}

QStringList pageNames()
{
    QStringList names;
    std::ranges::transform(topics(), std::back_inserter(names), &Topic::name);
    return names << readinessName;
}

std::optional<Place> placeNamed(const QString &name)
{
    if (name == readinessName)
        return Place{.tab = Tab::Overview, .key = latestCommitKey};
    const auto topic = std::ranges::find(topics(), name, &Topic::name);
    return topic == topics().end() ? std::nullopt : std::optional(Place{.tab = topic->tab});
}

Place placeOfNotice(const Notice &notice)
{
    Place place{.tab = Tab::Overview};
    if (notice.kind == Notice::Kind::OwnPull)
        place.tab = Tab::MyPulls;
    else if (!notice.problem.isEmpty())
        place = Place::ofFinding(notice.problem);
    else if (!notice.run.value.isEmpty())
        place = Place::ofRun({notice.run});
    else if (notice.kind == Notice::Kind::Deprecation)
        place.tab = Tab::Deprecations;
    else if (notice.kind == Notice::Kind::Coverage)
        place.tab = Tab::Coverage;
    place.project = notice.project;
    return place;
}

} // namespace runboard
