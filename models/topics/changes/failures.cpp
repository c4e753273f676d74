#include "models/topics/changes/failures.h"

#include "models/analysis/errors/testnames.h"
#include "models/topics/changes/pulltext.h"
#include "models/topics/problems/errortext.h"
#include "models/topics/problems/findings.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/problems/problempage.h"
#include <ranges>

namespace runboard {

namespace {

QString firstErrorKey(const Execution &job)
{
    return job.error() ? job.error()->key : QString();
}

/// A test goes by its own name, however long its path is.
QString failureTitle(const Execution &job)
{
    const JobError *error = job.error();
    if (!error || !error->namesACause())
        return job.shortLabel();
    return error->test.isEmpty() ? shortened(error->headline(), 160) : splitTestName(error->test).second;
}

} // namespace

Cell blameCell(const PullCheck &check, const QString &baseBranch)
{
    return Cell::pill(blameText(check, baseBranch),
                      {Glyph::None, check.blame() == Blame::New ? Tone::Bad : Tone::Warning});
}

FailureCards::FailureCards(ScopePtr scope, std::span<const PullCheck> checks, QString baseBranch)
    : m_scope(std::move(scope))
    , m_checks(checks)
    , m_baseBranch(std::move(baseBranch))
{
}

FailureCards::Card FailureCards::cardOf(const ExplainedRunPtr &run, const Execution &job) const
{
    Card card{run, {&job}, Blame::New, Cell::pill(outcomeText(job.outcome), markOf(job.outcome))};
    const auto check = std::ranges::find_if(
        m_checks, [&](const PullCheck &each) { return each.link == Link{run->run.id, job.job.id} && each.blame(); });
    const auto isItsRetry = [&](const Execution &each) {
        return each.passedOnRetry && each.job.attempt > job.job.attempt && each.key() == job.key();
    };
    if (std::ranges::any_of(run->executions, isItsRetry)) {
        card.blame = Blame::Flaky;
        card.badge = Cell::pill(Tr::tr("Passed on a re-run"), flakyMark);
    } else if (check != m_checks.end()) {
        card.blame = *check->blame();
        card.badge = blameCell(*check, m_baseBranch);
    } else if (const Finding *breakage = m_scope->judged().breakageOf(run->run.id, job.job.name)) {
        card.finding = breakage;
        card.badge = findingBadge(*breakage);
    }
    return card;
}

void FailureCards::add(const ExplainedRunPtr &run, std::span<const Execution *const> jobs)
{
    for (const Execution *job : jobs) {
        if (!isFailure(job->outcome))
            continue;
        const Card card = cardOf(run, *job);
        const auto same = std::ranges::find_if(m_cards, [&](const Card &each) {
            return each.run == run && each.badge.text == card.badge.text
                && firstErrorKey(*each.jobs.front()) == firstErrorKey(*job);
        });
        if (same == m_cards.end())
            m_cards.push_back(card);
        else
            same->jobs.push_back(job);
    }
}

Done FailureCards::write(Document &document, Index &index, size_t most)
{
    std::ranges::stable_sort(m_cards, {}, [](const Card &card) {
        return std::tuple(card.blame, card.badge.tone != Tone::Bad, !card.jobs.front()->error(),
                          -std::ssize(card.jobs));
    });
    for (const Card &card : m_cards | std::views::take(most)) {
        if (Done written = writeCard(document, index, card); !written)
            return written;
    }
    if (m_cards.size() > most)
        document.addHeading(Tr::tr("%n more errors are left out.", nullptr, int(m_cards.size() - most)));
    return {};
}

Done FailureCards::writeCard(Document &document, Index &index, const Card &card) const
{
    const Execution &first = *card.jobs.front();
    const JobError *error = first.error();
    const bool hasCause = error && error->namesACause();
    document.blocks.emplace_back(block::Heading{
        3, hasCause || card.jobs.size() == 1 ? failureTitle(first) : Tr::tr("%Ln jobs", nullptr, int(card.jobs.size())),
        card.badge});
    if (error) {
        Result<block::Excerpt> excerpt = excerptAround(index, first.job.log.excerpt, *error);
        if (!excerpt)
            return failure(excerpt.error());
        document.blocks.emplace_back(block::Excerpt{.error = excerpt->error});
    }
    for (const JobError &other : first.errors.mid(1)) {
        if (other.isSeparate)
            document.say({Tr::tr("Also:"), shortened(other.headline(), 200)});
    }

    QStringList names;
    std::ranges::transform(card.jobs, std::back_inserter(names), &Execution::shortLabel);
    document.say({{},
                  sentences({Tr::tr("In %1.").arg(listOf(names, 4)),
                             card.finding ? sinceText(*card.finding) + u'.' : QString(), errorCaveat(first, error)})},
                 Tone::Quiet);

    const ProjectId project = m_scope->project().id;
    const Link link{card.run->run.id, first.job.id};
    block::Actions actions;
    if (first.job.hadRunner)
        actions.push_back({Tr::tr("Open the log"), {.project = project, .run = link, .view = Place::RunView::Log}});
    if (error || card.finding) {
        Place problem = error ? Place::ofError(error->key) : Place::ofFinding(card.finding->key);
        problem.project = project;
        actions.push_back({Tr::tr("Show the problem"), problem});
    }
    document.blocks.emplace_back(actions);
    return {};
}

Done addRunFailures(Document &document, Index &index, const ScopePtr &scope, const ExplainedRunPtr &run, int attempt,
                    size_t most)
{
    const std::vector<const Execution *> jobs = run->jobsOf(attempt);
    if (std::ranges::none_of(jobs, isFailure, &Execution::outcome))
        return {};
    return index.checksOfRun(scope, run->run).and_then([&](const BlamedChecks &blamed) {
        FailureCards cards(scope, blamed.checks, blamed.baseBranch);
        cards.add(run, jobs);
        return cards.write(document, index, most);
    });
}

} // namespace runboard
