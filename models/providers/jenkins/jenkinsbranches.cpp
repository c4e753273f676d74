#include "models/providers/jenkins/jenkinsbranches.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>
#include <ranges>

namespace runboard::jenkins {
namespace {

/// Builds in a row that show that a job has left a branch with a usual name, and that it has left a red one.
constexpr int buildsThatShowAMove = 3;
constexpr int buildsThatLeaveAFailure = 10;

/// Builds of one branch in a row.
struct Stint
{
    QString branch;
    int builds = 0;
    bool endedRed = false;
};

/// Lower for a name that is more likely a main branch's, and the same for all unusual names.
qsizetype rankOfBranch(const QString &branch)
{
    static const QStringList usual{u"main"_s, u"master"_s, u"trunk"_s, u"develop"_s};
    return usual.contains(branch) ? usual.indexOf(branch) : usual.size();
}

bool hasUsualName(const QString &branch)
{
    return rankOfBranch(branch) < rankOfBranch({});
}

/// By name, then `known`, then the most frequent, then the first.
QString likeliestOf(const QStringList &branches, const QString &known)
{
    const auto best = std::ranges::min_element(branches, {}, [&](const QString &branch) {
        return std::tuple(rankOfBranch(branch), branch != known, -branches.count(branch));
    });
    return best == branches.end() ? QString() : *best;
}

/// A job that was set to another branch looks at first like one that builds any branch. In doubt, a branch with a usual
/// name stays, and all the more if it is red.
bool showsAMove(const Stint &from, const Stint &to)
{
    if (!hasUsualName(from.branch) || rankOfBranch(to.branch) < rankOfBranch(from.branch))
        return true;
    if (from.endedRed)
        return to.builds >= buildsThatLeaveAFailure;
    return hasUsualName(to.branch) || to.builds >= buildsThatShowAMove;
}

} // namespace

QString mainBranchAmong(const std::vector<Line> &branches, const QString &known)
{
    static const QRegularExpression pullBranch(uR"(^[PM]R-\d)"_s);
    // A deleted branch's job stays for a while, disabled.
    const auto merit = [](const Line &line) {
        return std::tuple(line.isActive, line.isPrimary, line.lastBuilt.has_value());
    };
    std::vector<Line> candidates = branches;
    std::erase_if(candidates, [](const Line &line) { return pullBranch.match(line.branch).hasMatch(); });
    if (candidates.empty())
        return {};
    const auto best = merit(*std::ranges::max_element(candidates, {}, merit));
    QStringList names;
    for (const Line &line : candidates) {
        if (merit(line) == best)
            names.append(line.branch);
    }
    return likeliestOf(names, known);
}

QString mainBranchOfBuilds(const std::vector<Run> &builds, const QString &known)
{
    QStringList built;
    std::vector<Stint> stints;
    for (const Run &build : std::views::reverse(builds)) {
        if (build.branch.isEmpty())
            continue;
        if (stints.empty() || stints.back().branch != build.branch)
            stints.push_back({build.branch});
        ++stints.back().builds;
        if (isDecided(build.status.outcome))
            stints.back().endedRed = isFailure(build.status.outcome);
        built.prepend(build.branch);
    }
    if (stints.empty())
        return {};
    // A job that builds any branch may not have built its main one for a long time.
    if (stints.size() > 2 && hasUsualName(known) && !built.contains(known))
        return likeliestOf(built << known, known);
    const bool returnsToABranch = std::ssize(stints) > QSet<QString>(built.begin(), built.end()).size();
    if (returnsToABranch)
        return likeliestOf(built, known);

    const Stint *main = &stints.front();
    for (const Stint &stint : stints) {
        if (showsAMove(*main, stint))
            main = &stint;
    }
    return main->branch;
}

QString defaultBranchAmong(const QStringList &mainBranches, const QString &known)
{
    if (mainBranches.isEmpty())
        return known.isEmpty() ? u"default"_s : known;
    return mainBranches.contains(known) ? known : likeliestOf(mainBranches, known);
}

} // namespace runboard::jenkins
