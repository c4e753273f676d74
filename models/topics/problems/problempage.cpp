#include "models/topics/problems/problempage.h"

#include "models/analysis/errors/errorrules.h"
#include "models/analysis/errors/testnames.h"
#include "models/topics/jobs/annotations.h"
#include "models/topics/jobs/heatmaps.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/problems/deprecations.h"
#include "models/topics/problems/errortext.h"
#include "models/topics/problems/failures.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/problems/suspects.h"
#include "models/topics/problems/testtables.h"
#include "models/topics/problems/testtext.h"
#include "models/topics/projects/knowntext.h"
#include "models/topics/trends/trends.h"
#include <utility>

namespace runboard {

namespace {

/// Jobs that share a long prefix are named by what tells them apart.
Table occurrenceTable(std::span<const ErrorOccurrence> occurrences, const std::vector<ScopePtr> &scopes)
{
    QStringList names;
    for (const ErrorOccurrence &each : occurrences)
        names.append(each.job.shortLabel());
    names = distinguishingNames(names);
    Table table{{{Tr::tr("Job"), Fit::Wide}, {Tr::tr("When"), Fit::Number}}};
    for (const ErrorOccurrence &each : occurrences) {
        const ScopePtr &scope = scopeOf(scopes, each.project);
        Cell job{.text = names.at(std::ssize(table.rows)),
                 .mark = each.wasRetried ? flakyMark : markOf(each.job.outcome),
                 .note =
                     dotted({scopes.size() > 1 ? scope->project().name : QString(), each.job.run.label(),
                             each.pullRequest ? u"#%1"_s.arg(*each.pullRequest) : each.circumstances.branch,
                             each.circumstances.runner, each.wasRetried ? Tr::tr("passed on a re-run") : QString()})};
        job.toolTip = each.job.label() + u'\n' + job.note;
        table.add(each.job.run.id.value + u'/' + each.job.key(), {job, Cell::age(each.job.run.created, scope->now)},
                  {.project = each.project, .run = each.job.link()});
    }
    return table;
}

class ProblemPage
{
public:
    ProblemPage(Index &index, Problem problem, size_t most)
        : m_index(index)
        , m_problem(std::move(problem))
        , m_most(most)
    {
        m_page.scope = m_problem.scopes.front();
    }

    Result<DetailPtr> write() &&
    {
        return lookUp()
            .and_then([this] { return writeEvidence(); })
            .and_then([this] { return writeWhereAndWhen(); })
            .map([this] {
                writeOwner();
                writeOccurrences();
                return m_page.shared();
            });
    }

private:
    const ScopePtr &scope() const { return m_page.scope; }
    const std::optional<Finding> &finding() const { return m_problem.finding; }

    /// Fills in whichever of its finding, its error and its test the mention lacked.
    Done lookUp()
    {
        ErrorChoice &error = m_problem.error;
        if (finding() && finding()->error)
            error.key = finding()->error->key;
        if (finding() && !finding()->tests.isEmpty())
            m_problem.test = finding()->tests.first();
        return lookUpError()
            .and_then([this] { return lookUpTest(); })
            .and_then([this]() -> Done {
                if (finding())
                    return {};
                return m_index.findings(scope()).map([this](const std::vector<Finding> &findings) {
                    const auto found = std::ranges::find_if(findings, [this](const Finding &each) {
                        return isAbout(each, m_problem.error.key,
                                       m_problem.error.key.isEmpty() ? m_problem.test : QString());
                    });
                    if (found != findings.end())
                        m_problem.finding = *found;
                });
            })
            .map([this] { writeTitle(); });
    }

    Done lookUpError()
    {
        ErrorChoice &choice = m_problem.error;
        if (choice.key.isEmpty())
            return {};
        choice.most = m_most;
        Result<ErrorList> list = m_index.errors(m_problem.scopes, choice);
        // A failure can stand for longer than the period.
        if (list && list->groups.empty() && !std::exchange(choice.allHistory, true))
            list = m_index.errors(m_problem.scopes, choice);
        return list
            .and_then([&](const ErrorList &found) {
                if (!found.groups.empty())
                    m_group = found.groups.front();
                return m_index.occurrences(m_problem.scopes, choice);
            })
            .map([this](std::vector<ErrorOccurrence> occurrences) {
                m_occurrences = std::move(occurrences);
                if (!m_occurrences.empty())
                    m_page.scope = scopeOf(m_problem.scopes, m_occurrences.front().project);
                if (m_problem.test.isEmpty() && m_group && m_group->tests.size() == 1)
                    m_problem.test = m_group->tests.first();
            });
    }

    Done lookUpTest()
    {
        if (m_problem.test.isEmpty())
            return {};
        return m_index.test(scope(), m_problem.test).map([this](TestDetail detail) { m_test = std::move(detail); });
    }

    void writeTitle()
    {
        if (finding()) {
            const Summary words = findingText(*finding());
            m_page.title = shortFindingText(*finding()).headline;
            m_page.subtitle =
                dotted({words.headline == m_page.title ? QString() : diagnosisOf(*finding()),
                        finding()->kind() == Finding::Kind::Broken ? sinceText(*finding()) : words.detail});
            m_page.subject = *finding();
        } else if (m_group) {
            m_page.title = errorLines(*m_group, {}).headline;
            m_page.subtitle =
                sentences({sharedText(*m_group), Tr::tr("In all history: %1.").arg(historyText(m_group->history))});
            m_page.subject = *m_group;
        } else if (m_test) {
            m_page.title = splitTestName(m_problem.test).second;
            m_page.subtitle = dotted({testStateText(m_test->summary), testHistoryText(m_test->summary),
                                      splitTestName(m_problem.test).first});
            m_page.subject = TestName{m_problem.test};
        }
    }

    static QString diagnosisOf(const Finding &finding)
    {
        return finding.kind() == Finding::Kind::Broken ? diagnosisText(finding) : findingText(finding).headline;
    }

    /// The job that shows it.
    std::optional<Link> evidence() const
    {
        const bool isSearched = !m_problem.error.search.isEmpty() && !m_occurrences.empty();
        if (finding() && finding()->kind() == Finding::Kind::Broken && !isSearched)
            return finding()->evidence;
        if (!m_occurrences.empty())
            return m_occurrences.front().job.link();
        if (m_test && !m_test->failures.empty())
            return Link{m_test->failures.front().run.id, m_test->failures.front().id};
        return finding() ? finding()->evidence : std::nullopt;
    }

    Done writeEvidence()
    {
        if (const auto *topic = finding() ? std::get_if<DeprecatedTopic>(&finding()->facts) : nullptr) {
            for (const Deprecation &item : topic->items) {
                m_page.addHeading(item.subject);
                addDeprecation(m_page, item, m_most);
                m_page.blocks.emplace_back(
                    block::Actions{{Tr::tr("Show its jobs and the patch"),
                                    {.project = scope()->project().id, .tab = Tab::Deprecations, .key = item.key}}});
            }
            return {};
        }
        if (!evidence())
            return writeSuspects();
        return m_index.run(scope()->project().id, evidence()->run)
            .and_then([this](const ExplainedRunPtr &run) {
                m_run = run;
                m_job = run && evidence()->job ? run->find(*evidence()->job) : nullptr;
                return writeError();
            })
            .and_then([this] { return writeSuspects(); });
    }

    Done writeError()
    {
        const auto actionOf = [this](const QString &text, Place::RunView view) {
            return block::Action{text, {.project = scope()->project().id, .run = evidence(), .view = view}};
        };
        block::Actions actions{actionOf(Tr::tr("Open the run"), Place::RunView::Summary)};
        if (!m_job || !m_job->wentWrong()) {
            if (m_run) {
                m_page.addHeading(dotted({m_run->label(), dateTimeText(m_run->run.created)}));
                m_page.say(summaryText(*m_run));
                m_page.blocks.emplace_back(actions);
            }
            return {};
        }

        m_page.addHeading(Tr::tr("The error"));
        const auto isIt = [this](const JobError &error) {
            return m_problem.error.key.isEmpty()
                ? !m_problem.test.isEmpty() && areKeysOfOneTest(testKey(error.test), testKey(m_problem.test))
                : error.key == m_problem.error.key;
        };
        const auto own = std::ranges::find_if(m_job->errors, isIt);
        const JobError *error = own != m_job->errors.end() ? &*own : m_job->error();
        if (own == m_job->errors.end() && m_group)
            error = &m_group->example;
        if (error) {
            const Result<block::Excerpt> excerpt = excerptAround(m_index, m_job->job.log.excerpt, *error);
            if (!excerpt)
                return failure(excerpt.error());
            m_page.blocks.emplace_back(*excerpt);
        }
        m_page.say(
            {{},
             sentences({Tr::tr("In %1 of %2.").arg(m_job->shortLabel(), m_run->label()), errorCaveat(*m_job, error)})},
            Tone::Quiet);
        if (m_job->job.hadRunner) {
            actions.insert(actions.begin(), actionOf(Tr::tr("Open the log"), Place::RunView::Log));
            actions.push_back(actionOf(Tr::tr("What changed since it passed?"), Place::RunView::Comparison));
        }
        m_page.blocks.emplace_back(actions);
        return {};
    }

    Done writeSuspects()
    {
        if (!finding() || finding()->lastGood.isEmpty() || finding()->kind() == Finding::Kind::Fixed)
            return {};
        const Finding &own = *finding();
        const Project &project = scope()->project();
        m_page.addHeading(Tr::tr("Which change did it"));
        const QString range = Tr::tr("It was last good at %1, and first bad at %2.")
                                  .arg(shortHash(own.lastGood), shortHash(own.firstBad));
        if (own.lastGood == own.firstBad)
            m_page.say({{}, Tr::tr("The same commit passed before, so no change to the code did.")});
        else if (!own.confirmed)
            m_page.say({{}, sentences({range, Tr::tr("No change is suspected until it fails again.")})});
        else
            m_page.say({{},
                        sentences({range,
                                   own.hasAllSuspects ? QString()
                                                      : Tr::tr("The commits between them may not all be listed here."),
                                   culpritCaveat(own)})},
                       Tone::Quiet);
        m_page.addTable({}, suspectTable(own, project), std::min(m_most, std::max<size_t>(5, m_most / 4)));
        if (own.kind() == Finding::Kind::Coverage)
            m_page.blocks.emplace_back(block::Actions{
                {Tr::tr("Compare their coverage"),
                 {.project = project.id, .tab = Tab::Coverage, .key = own.lastGood + u".."_s + own.firstBad}}});
        if (bisectCommand(own, {}).isEmpty())
            return {};
        const Result<QString> reproduction =
            m_job ? reproductionFor(m_index, project, m_run, *m_job, own.error) : QString();
        return reproduction.map([&](const QString &command) {
            addBisection(m_page, bisectCommand(own, command));
            m_page.blocks.emplace_back(
                block::Actions{{Tr::tr("Copy the command"), {.copy = bisectCommand(own, command)}}});
        });
    }

    Done writeWhereAndWhen()
    {
        constexpr int paneWidth = 60;
        constexpr size_t runsInTheHistory = 20;
        constexpr qsizetype jobsInTheHistory = 12;
        if (finding() && finding()->kind() == Finding::Kind::Slower) {
            return m_index.trends(scope(), finding()->citedJob->key()).map([this](const Trends &trends) {
                m_page.blocks.emplace_back(block::Charts{jobDurationChart(trends, *scope(), *finding()->citedJob)});
            });
        }
        if (m_job && m_job->wentWrong()) {
            for (const JobSet &set : jobSets(*m_run, m_job->job.attempt)) {
                if (!set.matrix || std::ranges::count(set.jobs, m_job) == 0)
                    continue;
                m_page.addHeading(Tr::tr("Where, in %1").arg(m_run->label()));
                m_page.blocks.emplace_back(heatmapOf(m_run, set, paneWidth));
            }
        }
        if (m_test && !m_test->rows.empty()) {
            m_page.addTable(Tr::tr("When, by configuration"), configurationTable(*m_test), m_most);
            m_page.say({{},
                        sentences({testEvidenceText(m_test->summary),
                                   m_test->runsInATile > 1
                                       ? Tr::tr("A tile is the worst of %1 runs.").arg(numberText(m_test->runsInATile))
                                       : QString()})},
                       Tone::Quiet);
            return {};
        }
        if (!finding() || finding()->jobs.isEmpty() || finding()->workflowId.isEmpty())
            return {};
        return m_index.history(scope(), {finding()->workflowId, finding()->branch, runsInTheHistory})
            .map([this](JobHistory history) {
                QStringList keys;
                for (const QString &job : finding()->jobs.mid(0, jobsInTheHistory))
                    keys.append(jobKey(finding()->workflowId, job));
                history.grid.keepRows(keys);
                if (history.grid.cells.empty())
                    return;
                m_page.addHeading(finding()->branch.isEmpty() ? Tr::tr("When")
                                                              : Tr::tr("When, on %1").arg(finding()->branch));
                m_page.blocks.emplace_back(block::Heatmap{std::move(history.grid), true});
            });
    }

    void writeOwner()
    {
        const std::optional<KnownAs> known = finding() ? finding()->known : m_group.value_or(ErrorGroup()).known;
        if (!known)
            return;
        m_page.addHeading(Tr::tr("Who has it"));
        m_page.say({{}, knownText(known)}, Tone::Plain,
                   {{Tr::tr("Its issue"), ownAddress(scope()->project(), known->issue.issue)}});
    }

    void writeOccurrences()
    {
        if (m_group) {
            Table table = occurrenceTable(m_occurrences, m_problem.scopes);
            // Where a search has narrowed them, their number is not known.
            if (m_occurrences.size() == m_most)
                table.omitted = m_group->seen.jobCount - std::ssize(m_occurrences);
            m_page.addTable(Tr::tr("%Ln failed jobs", nullptr, int(std::ssize(m_occurrences) + table.omitted)), table);
        } else if (m_test) {
            m_page.addTable(Tr::tr("Its latest failures"), testFailureTable(*m_test, *scope()), m_most);
        } else if (const auto *outage = finding() ? std::get_if<Outage>(&finding()->facts) : nullptr) {
            const std::vector<JobMention> latestFirst(outage->failures.rbegin(), outage->failures.rend());
            m_page.addTable(Tr::tr("%Ln failed jobs", nullptr, int(latestFirst.size())), jobTable(latestFirst, scope()),
                            m_most);
        } else if (finding() && finding()->shortJobs.size() > 1) {
            Table jobs{{{Tr::tr("Job"), Fit::Wide}}};
            for (const QString &job : finding()->shortJobs)
                jobs.add(job, {{job}});
            m_page.addTable(Tr::tr("%Ln jobs", nullptr, int(jobs.rows.size())), jobs, m_most);
        }
    }

    Index &m_index;
    Problem m_problem;
    size_t m_most;
    Detail m_page;
    std::optional<ErrorGroup> m_group;
    std::vector<ErrorOccurrence> m_occurrences;
    std::optional<TestDetail> m_test;
    ExplainedRunPtr m_run;
    const Execution *m_job = nullptr;
};

} // namespace

bool isAbout(const Finding &finding, const QString &errorKey, const QString &test)
{
    if (finding.kind() == Finding::Kind::Fixed)
        return false;
    if (!errorKey.isEmpty() && finding.error && finding.error->key == errorKey)
        return true;
    return !test.isEmpty() && std::ranges::any_of(finding.tests, [key = testKey(test)](const QString &own) {
        return areKeysOfOneTest(testKey(own), key);
    });
}

Result<DetailPtr> problemPage(Index &index, Problem problem, size_t most)
{
    return ProblemPage(index, std::move(problem), most).write();
}

Result<block::Excerpt> excerptAround(Index &index, qint64 excerpt, const JobError &error)
{
    constexpr int linesAround = 3;
    constexpr int mostErrorLines = 8;
    constexpr qsizetype longestLine = 400;
    constexpr qsizetype longestCauseSought = 40;
    return index.excerpt(excerpt, error).map([&](const OpenedLog &opened) {
        const Log &log = *opened.log;
        const auto linesOf = [&](int from, int to) {
            QStringList lines;
            for (int line = std::max(0, from); line < std::min(to, log.lineCount()); ++line) {
                if (log.kind(line) != Log::Kind::Omission && !log.text(line).trimmed().isEmpty()
                    && !ErrorRules::instance().isOfAPassingTest(log.text(line)))
                    lines.append(shortened(log.text(line), longestLine));
            }
            return lines;
        };
        // A test's entry begins with a banner and a stack, and its assertion comes after them.
        const int entry = opened.start.value_or(log.lineCount());
        const std::optional<int> cause = error.test.isEmpty() || error.cause.isEmpty()
            ? std::nullopt
            : log.find(error.cause.left(longestCauseSought), entry, false);
        const int start = cause >= entry ? *cause : entry;
        const int end =
            start + (start > entry ? 1 : std::min(mostErrorLines, int(error.annotation.message.count(u'\n')) + 1));
        return block::Excerpt{linesOf(start - linesAround, start), linesOf(start, end),
                              linesOf(end, end + linesAround - 1)};
    });
}

} // namespace runboard
