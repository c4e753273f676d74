#include "models/analysis/findings/machines.h"

#include "models/analysis/runs/symptoms.h"
#include "models/domain/base/text.h"

#include <QRegularExpression>
#include <numeric>
#include <ranges>

namespace runboard {

namespace {

constexpr size_t mostMachineFailuresKept = 300;
constexpr qsizetype mostMachinesInAPool = 2000;
constexpr int fewestMachineFailures = 4;
constexpr Days faultIsNewsFor(7);

/// Hosted runners, cloud instances and pods are made for one job.
bool hasLastingName(const QString &runner)
{
    static const QRegularExpression passing(
        uR"(^Hosted Agent|[0-9a-f]{10}|\d{7}|runner-[a-z0-9]{5}$|\.runners-manager\.)"_s);
    return !runner.isEmpty() && !runner.startsWith(u"GitHub Actions") && !runner.contains(passing);
}

void addCounts(PassCount &sum, PassCount more)
{
    sum = {sum.passed + more.passed, sum.decided + more.decided};
}

/// The chance that it would have had so many of each day's failures, if they fell on all results alike.
double chanceOfFailures(const MachineTally::Machine &machine, const std::map<int, PassCount> &pool, int failures)
{
    // The last entry stands for that many or more.
    std::vector<double> chances(size_t(failures) + 1);
    chances.front() = 1;
    for (const auto &[day, own] : machine.days) {
        const double share = double(own.decided) / pool.at(day).decided;
        for (int failure = 0; failure < pool.at(day).failed(); ++failure) {
            for (size_t count = chances.size() - 1; count-- > 0;) {
                chances[count + 1] += chances[count] * share;
                chances[count] *= 1 - share;
            }
        }
    }
    return chances.back();
}

/// Those of jobs that pass elsewhere, with no readable error or with one that is mostly this machine's.
std::vector<MachineTally::Failure> faultsOf(const QString &name, const MachineTally::Pool &pool)
{
    QHash<QString, std::pair<int, int>> counts;
    for (const auto [other, machine] : pool.machines.asKeyValueRange()) {
        for (const MachineTally::Failure &failure : machine.failures) {
            if (failure.error)
                ++(other == name ? counts[failure.error->key].first : counts[failure.error->key].second);
        }
    }
    std::vector<MachineTally::Failure> faults = pool.machines.value(name).failures;
    std::erase_if(faults, [&](const MachineTally::Failure &failure) {
        const QStringList passedOn = pool.passedOn.value(failure.job.key());
        const auto [own, others] = failure.error ? counts.value(failure.error->key) : std::pair(2, 0);
        return passedOn.count(name) == passedOn.size() || own < 2 || own < 2 * others
            || (failure.error && isDeterministic(*failure.error));
    });
    return faults;
}

} // namespace

MachineTally MachineTally::of(const ExplainedRun &run)
{
    MachineTally tally;
    std::map<std::tuple<QString, QString, int>, bool> hasFailed;
    for (const Execution &job : run.executions) {
        if (!isDecided(job.outcome) || !hasLastingName(job.job.runner))
            continue;
        const JobRef ref{&run, &job};
        Pool &pool = tally.pools[job.job.labels];
        hasFailed[{job.job.labels, job.job.runner, job.job.attempt}] |= isFailure(job.outcome);
        if (const std::vector<const JobError *> errors = readableErrors(job); isFailure(job.outcome))
            pool.machines[job.job.runner].failures.push_back(
                {ref.mention(), errors.empty() ? std::nullopt : std::optional(*errors.front())});
        else
            pool.passedOn[ref.key()] = {job.job.runner};
    }
    const auto day = int(std::chrono::floor<Days>(run.run.created).time_since_epoch().count());
    for (const auto &[key, failed] : hasFailed)
        tally.pools[std::get<0>(key)].machines[std::get<1>(key)].days[day].add(failed ? Outcome::Failed
                                                                                      : Outcome::Passed);
    return tally;
}

void MachineTally::addOlder(const MachineTally &older)
{
    for (const auto &[labels, before] : older.pools) {
        Pool &pool = pools[labels];
        for (const auto [name, earlier] : before.machines.asKeyValueRange()) {
            // So many names are not those of lasting machines, whatever they look like.
            if (pool.machines.size() >= mostMachinesInAPool && !pool.machines.contains(name))
                continue;
            Machine &machine = pool.machines[name];
            for (const auto &[day, count] : earlier.days)
                addCounts(machine.days[day], count);
            std::ranges::copy(earlier.failures
                                  | std::views::take(mostMachineFailuresKept
                                                     - std::min(mostMachineFailuresKept, machine.failures.size())),
                              std::back_inserter(machine.failures));
        }
        for (const auto [job, names] : before.passedOn.asKeyValueRange()) {
            QStringList &known = pool.passedOn[job];
            for (const QString &name : names) {
                if (known.size() < 2 && !known.contains(name))
                    known.append(name);
            }
        }
    }
}

std::vector<MachineRecord> machineRecords(const MachineTally &tally)
{
    std::vector<MachineRecord> records;
    for (const auto &[labels, pool] : tally.pools) {
        std::map<int, PassCount> days;
        for (const MachineTally::Machine &machine : pool.machines) {
            for (const auto &[day, count] : machine.days)
                addCounts(days[day], count);
        }
        for (const auto [name, machine] : pool.machines.asKeyValueRange()) {
            MachineRecord &record = records.emplace_back(MachineRecord{name, labels});
            for (const auto &[day, count] : machine.days) {
                addCounts(record.own, count);
                addCounts(record.peers, {days.at(day).passed - count.passed, days.at(day).decided - count.decided});
            }
            // Among equal machines, one pool in a hundred would have such a one.
            if (record.own.failed() < fewestMachineFailures || !record.peers.rate()
                || 1 - *record.own.rate() < 3 * (1 - *record.peers.rate())
                || chanceOfFailures(machine, days, record.own.failed()) * double(pool.machines.size()) >= 0.01)
                continue;
            record.faults = faultsOf(name, pool);
            record.isFaulty = std::ssize(record.faults) >= fewestMachineFailures;
            std::ranges::stable_sort(record.faults, std::greater(),
                                     [](const MachineTally::Failure &each) { return each.job.run.created; });
        }
    }
    std::ranges::sort(records, [](const MachineRecord &left, const MachineRecord &right) {
        const auto rank = [](const MachineRecord &each) {
            return std::tuple(!each.isFaulty, each.own.rate(), QStringView(each.labels));
        };
        return rank(left) != rank(right) ? rank(left) < rank(right) : naturalLess(left.name, right.name);
    });
    return records;
}

std::vector<Finding> runnerFindings(std::span<const MachineRecord> machines, Time now)
{
    std::vector<Finding> findings;
    for (const MachineRecord &machine : machines) {
        if (!machine.isFaulty || machine.faults.front().job.run.created < now - faultIsNewsFor)
            continue;
        const MachineTally::Failure &latest = machine.faults.front();
        Finding &finding =
            findings.emplace_back(Finding{.facts = FaultyRunner{machine.name, machine.labels, machine.own,
                                                                machine.peers, machine.faults.back().job.run.created},
                                          .key = findingKindKey(Finding::Kind::Runner) + u'/' + machine.name,
                                          .workflow = latest.job.run.workflow,
                                          .count = int(machine.faults.size()),
                                          .when = latest.job.run.created,
                                          .workflowId = latest.job.run.workflowId,
                                          .error = latest.error});
        std::vector<JobMention> jobs;
        for (const MachineTally::Failure &fault : machine.faults) {
            if (std::ranges::count(jobs, fault.job.key(), &JobMention::key) == 0)
                jobs.push_back(fault.job);
        }
        finding.cite(jobs);
    }
    return findings;
}

MachineFaults::MachineFaults(std::span<const MachineRecord> machines)
{
    for (const MachineRecord &machine : machines) {
        if (machine.isFaulty) {
            for (const MachineTally::Failure &fault : machine.faults) {
                m_byJob.insert({fault.job.run.id.value, fault.job.key()}, machine.name);
                m_byId.insert({fault.job.run.id.value, qint64(fault.job.id)}, machine.name);
            }
        }
    }
}

} // namespace runboard
