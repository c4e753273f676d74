#include "models/analysis/cost/criticalpath.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"

#include <QSet>
#include <ranges>

namespace runboard {

namespace {

/// The clocks of a service and of its runners differ a little.
constexpr Seconds clockSkew = 3s;
constexpr Seconds longestGathering = 90s;

QString familyOf(const ExplainedRun &run, const Job &job)
{
    if (const DeclaredJob *declared = run.layout->declaration(job.name))
        return declared->family;
    return job.stage.isEmpty() ? job.name : job.stage;
}

bool isInFamily(QStringView family, QStringView outer)
{
    return family.startsWith(outer)
        && (family.size() == outer.size() || family.sliced(outer.size()).startsWith(u" / "));
}

} // namespace

Time startOfAttempt(const ExplainedRun &run, int attempt)
{
    if (attempt == run.run.attempt)
        return run.run.started.value_or(run.run.created);
    std::optional<Time> earliest;
    for (const Execution &execution : run.executions) {
        const std::optional<Time> created = execution.job.created ? execution.job.created : execution.job.started;
        if (attempt > 1 && execution.job.attempt == attempt && created && (!earliest || created < earliest))
            earliest = created;
    }
    return earliest.value_or(run.run.created);
}

RunTiming::RunTiming(const ExplainedRun &run, int attempt)
    : m_run(run)
    , m_origin(startOfAttempt(run, attempt))
{
    m_nodes.reserve(run.executions.size());
    for (const Execution &execution : run.executions) {
        const Job &job = execution.job;
        const QString family = familyOf(run, job);
        if (const Execution *&first = m_families[family]; !first || job.id < first->job.id)
            first = &execution;
        if (job.attempt == attempt && execution.outcome != Outcome::Skipped && job.completed)
            m_nodes.push_back(
                {&execution, family,
                 job.hadRunner ? std::min(job.started.value_or(*job.completed), *job.completed) : *job.completed,
                 *job.completed});
    }
    std::ranges::stable_sort(m_nodes, {}, [](const Node &node) { return std::pair(node.completed, node.started); });

    for (const Node *node = m_nodes.empty() ? nullptr : &m_nodes.back(); node;) {
        const auto [before, isGuess] = predecessorOf(*node);
        const Time from = std::max(m_origin, before ? before->completed : m_origin);
        const Time started = std::max(node->started, from);
        m_path.insert(m_path.begin(), {node->job, started - from, std::max(0s, node->completed - started)});
        m_isInferred = m_isInferred || isGuess;
        node = before;
    }
}

const RunTiming::Awaited &RunTiming::awaitedBy(const Node &node) const
{
    const auto [entry, isNew] = m_awaited.try_emplace(node.family);
    Awaited &awaited = entry->second;
    if (!isNew)
        return awaited;

    // Through other jobs too, as the one in between may have been skipped.
    for (QStringList reached{node.family}; !reached.isEmpty();) {
        const Job &job = m_families.value(reached.takeLast())->job;
        const DeclaredJob *declared = m_run.layout->declaration(job.name);
        const QStringList needs = declared ? declared->needs + declared->innerNeeds : job.needs;
        for (auto other = m_families.cbegin(); other != m_families.cend() && (!needs.isEmpty() || !job.stage.isEmpty());
             ++other) {
            const auto isIt = [&](const QString &needed) { return isInFamily(other.key(), needed); };
            const bool isEarlierStage = !job.stage.isEmpty() && other.value()->job.id < job.id;
            if ((isEarlierStage || std::ranges::any_of(needs, isIt)) && !awaited.families.contains(other.key()))
                reached.append(*awaited.families.insert(other.key()));
        }
    }
    // The jobs of a workflow in another repository have no keys, and their needs are not known.
    const Job &job = node.job->job;
    const auto hasNeeds = [](const Execution *each) { return !each->job.needs.isEmpty(); };
    awaited.isOpen = m_run.layout->declaration(job.name)
        ? node.family.endsWith(u" / ")
        : job.stage.isEmpty() && std::ranges::none_of(m_families, hasNeeds);
    return awaited;
}

bool RunTiming::isKnownToWait(const Node &node, const Node &other) const
{
    return other.completed <= node.started + clockSkew && awaitedBy(node).families.contains(other.family);
}

std::pair<const RunTiming::Node *, bool> RunTiming::predecessorOf(const Node &node) const
{
    const Awaited &awaited = awaitedBy(node);
    const Time created = std::min(node.job->job.created.value_or(node.started), node.started);
    const bool isDeclared = m_run.layout->declaration(node.job->job.name) != nullptr;
    for (const Node &other : std::views::reverse(std::span(m_nodes.data(), &node))) {
        if (isKnownToWait(node, other))
            return {&other, false};
        // A service creates a job once those that it needs have ended.
        const bool mayBeAwaited = awaited.isOpen && other.completed <= created + clockSkew && other.started < created
            && (!isDeclared || other.family == node.family);
        if (mayBeAwaited && splitJobName(other.job->job.name).base() != splitJobName(node.job->job.name).base())
            return {&other, true};
    }
    return {nullptr, false};
}

void RunTiming::forEachWait(const std::function<void(const Node &, const Node &, const Node &)> &use) const
{
    QStringList bases;
    for (const Node &node : m_nodes)
        bases.append(splitJobName(node.job->job.name).base());
    for (const Node &node : std::views::reverse(m_nodes)) {
        const auto [before, isGuess] = predecessorOf(node);
        if (before) {
            for (const Node &other : std::span(m_nodes.data(), before + 1)) {
                if (isKnownToWait(node, other)
                    || (isGuess && bases[&other - m_nodes.data()] == bases[before - m_nodes.data()]))
                    use(node, *before, other);
            }
        }
    }
}

QHash<const Execution *, Seconds> RunTiming::slack() const
{
    QHash<const Execution *, Seconds> slack;
    for (const Node &node : m_nodes)
        slack.insert(node.job, m_nodes.back().completed - node.completed);
    forEachWait([&](const Node &node, const Node &last, const Node &awaited) {
        const Seconds through = slack.value(node.job) + (last.completed - awaited.completed);
        slack[awaited.job] = std::min(slack.value(awaited.job), through);
    });
    return slack;
}

QSet<const Execution *> RunTiming::prerequisites() const
{
    QSet<const Execution *> jobs;
    forEachWait([&](const Node &node, const Node &, const Node &awaited) {
        if (node.completed - node.started > longestGathering)
            jobs.insert(awaited.job);
    });
    return jobs;
}

} // namespace runboard
