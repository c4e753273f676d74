#include "models/sync/codehost/codehostpass.h"

#include "models/domain/base/text.h"
#include "models/store/runreader.h"

namespace runboard {

namespace {

constexpr size_t runsAtHand = 500;
/// As many as a service lists, and some more.
constexpr size_t recordsAtHand = 150;
/// As long as a run can be re-run, which changes its pull request's checks.
constexpr Days pullsAtHandFor(35);

} // namespace

template <typename Record>
bool CodeHostPass::read(const store::RecordQuery &query)
{
    return pass.check(store::forEachRecord<Record>(pass.database, pass.project, query, [this](const Record &record) {
        keep(record);
        return true;
    }));
}

bool CodeHostPass::load()
{
    RunReader reader(pass.database, pass.project);
    Result<std::vector<Run>> latest = reader.runs({.limit = runsAtHand});
    const Result<std::optional<Time>> first = reader.firstCreated();
    if (!pass.check(latest) || !pass.check(first))
        return false;
    runs = std::move(*latest);
    horizon = first->value_or(pass.now);
    const Time recently = pass.now - pullsAtHandFor;
    return read<CodeHostMarks>({}) && read<CheckSurvey>({}) && read<PullRequest>({.isPending = true})
        && read<PullRequest>({.time = {recently, Time::max()}})
        && read<PullRequest>(
               {.time = {Time::min(), recently}, .limit = recordsAtHand - std::min(recordsAtHand, data.pulls.size())})
        && read<Deployment>({.limit = recordsAtHand}) && read<BranchChecks>({.limit = recordsAtHand});
}

const PullRequest *CodeHostPass::pull(qint64 number)
{
    if (!data.pulls.contains(number))
        read<PullRequest>({.key = QString::number(number)});
    const auto found = data.pulls.find(number);
    return found == data.pulls.end() ? nullptr : &found->second;
}

const CommitCoverage *CodeHostPass::coverage(CoverageSource source, const QString &commit)
{
    if (!data.coverage.contains({source, commit}))
        read<CommitCoverage>({.key = store::coverageKey(source, commit)});
    const auto found = data.coverage.find({source, commit});
    return found == data.coverage.end() ? nullptr : &found->second;
}

const CommitCoverage *CodeHostPass::coverageOf(CoverageSource source, const QString &commit)
{
    const CommitCoverage *entry = coverage(source, commit);
    return entry && entry->coverage ? entry : nullptr;
}

void CodeHostPass::keep(const PullRequest &pull)
{
    data.pulls[pull.number] = pull;
}

void CodeHostPass::keep(const Deployment &deployment)
{
    data.deployments[deployment.id] = deployment;
}

void CodeHostPass::keep(const BranchChecks &tip)
{
    data.branchChecks[tip.commit] = tip;
}

void CodeHostPass::keep(const CommitCoverage &entry)
{
    data.coverage[{entry.source, entry.commit}] = entry;
}

void CodeHostPass::keep(const CodeHostMarks &marks)
{
    data.marks = marks;
}

void CodeHostPass::keep(const CheckSurvey &survey)
{
    data.survey = survey;
}

bool CodeHostPass::mayAsk(const std::string &part) const
{
    const auto found = data.marks.refusals.find(part);
    if (pass.isHalted() || found == data.marks.refusals.end())
        return !pass.isHalted();
    const CodeHostMarks::Refusal &refusal = found->second;
    return refusal.credential != pass.project.marks.credential || pass.now - refusal.when > 24h
        || (thorough && !refusal.message.isEmpty());
}

void CodeHostPass::noteFailure(const std::string &part, const QString &subject, const Error &error)
{
    if (!error.isFinal())
        return pass.note(error, subject);
    const QString message = Tr::tr("Could not fetch %1: %2").arg(subject, printable(error.message));
    data.marks.refusals[part] = {error.kind == Error::Kind::Forbidden ? message : QString(),
                                 pass.project.marks.credential, pass.now};
}

void CodeHostPass::saveMarks()
{
    save(std::vector{data.marks});
}

} // namespace runboard
