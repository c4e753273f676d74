#include "models/topics/jobs/lastpass.h"

namespace runboard {

namespace {

constexpr qsizetype mostLinesCompared = 20;

void addCommits(Detail &detail, const Comparison &comparison, const Project &project)
{
    const QString range = comparison.good.shortCommit() + u"…"_s + comparison.bad.shortCommit();
    detail.addHeading(Tr::tr("Commits"));
    if (comparison.good.commit == comparison.bad.commit)
        return detail.say(
            {{}, Tr::tr("It is the same one, %1, so the code did not change.").arg(comparison.bad.shortCommit())});
    if (!comparison.commits)
        return detail.say({{}, Tr::tr("%1 could not be listed. %2").arg(range, comparison.commits.error().message)});
    Table table{{{Tr::tr("Commit"), Fit::Wide}}};
    for (const Commit &commit : *comparison.commits) {
        const bool isFirstBad = commit.id == comparison.firstBad;
        table.add(commit.id,
                  {{.text = commit.title,
                    .mark = isFirstBad ? markOf(Outcome::Failed) : Mark(),
                    .note = dotted({isFirstBad ? Tr::tr("it first failed here") : QString(), shortHash(commit.id),
                                    commit.author})}},
                  {.url = commitAnchor(project, commit.id).url});
    }
    detail.addTable({}, table);
}

} // namespace

Detail comparisonDetail(const Comparison &comparison, const Project &project)
{
    const Run &good = comparison.good;
    Detail detail{{Tr::tr("Since its last pass")}};
    detail.subtitle =
        Tr::tr("That was %1 on %2, %3.").arg(good.label(), good.branchLabel(), dateTimeText(good.created));

    detail.addHeading(Tr::tr("New error lines"));
    if (!comparison.problem.isEmpty())
        detail.say({{}, Tr::tr("They cannot be compared. %1").arg(comparison.problem)});
    else if (comparison.newErrors.isEmpty())
        detail.say({{}, Tr::tr("There are none.")});
    else
        detail.blocks.emplace_back(block::Excerpt{.error = comparison.newErrors.mid(0, mostLinesCompared)});
    if (comparison.newErrors.size() > mostLinesCompared)
        detail.say({{}, Tr::tr("And %1 more.").arg(numberText(comparison.newErrors.size() - mostLinesCompared))});

    detail.addHeading(Tr::tr("Runner image"));
    if (comparison.goodImage.isEmpty() || comparison.badImage.isEmpty())
        detail.say({{}, Tr::tr("The logs do not say.")});
    else if (comparison.goodImage == comparison.badImage)
        detail.say({{}, Tr::tr("It is the same, %1.").arg(comparison.badImage)});
    else
        detail.say({Tr::tr("It changed from %1 to %2.").arg(comparison.goodImage, comparison.badImage),
                    Tr::tr("No commit may be to blame.")});

    addCommits(detail, comparison, project);
    detail.blocks.emplace_back(block::Actions{{Tr::tr("Open the run that passed"), Place::ofRun({good.id})}});
    return detail;
}

} // namespace runboard
