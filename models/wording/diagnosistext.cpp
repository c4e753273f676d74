#include "models/wording/diagnosistext.h"

#include "models/analysis/errors/logreading.h"
#include "models/domain/base/text.h"

namespace runboard {

namespace {

constexpr qsizetype mostLinesListed = 20;

QStringList indented(const QStringList &lines)
{
    QStringList shown = lines.mid(0, mostLinesListed);
    if (lines.size() > shown.size())
        shown.append(Tr::tr("and %1 more").arg(numberText(lines.size() - shown.size())));
    for (QString &line : shown)
        line = u"    "_s + printable(line);
    return shown;
}

} // namespace

QString comparisonText(const Comparison &comparison)
{
    const auto &[good, bad, commits, goodImage, badImage, newErrors, problem, firstBad] = comparison;
    QStringList lines{
        printable(Tr::tr("Last pass: #%1 on %2, %3.")
                      .arg(QString::number(good.number), good.branchLabel(), dateTimeText(good.created)))};
    if (goodImage.isEmpty() || badImage.isEmpty())
        lines.append(Tr::tr("Runner image: not known."));
    else if (goodImage == badImage)
        lines.append(Tr::tr("Runner image: the same, %1.").arg(badImage));
    else
        lines.append(Tr::tr("Runner image: CHANGED from %1 to %2.").arg(goodImage, badImage));

    if (!problem.isEmpty())
        lines.append(Tr::tr("Error lines: cannot be compared. %1").arg(problem));
    else if (newErrors.isEmpty())
        lines.append(Tr::tr("Error lines: none that are new."));
    else
        lines << Tr::tr("Error lines that are new:") << indented(newErrors);

    const QString range = good.shortCommit() + u"…"_s + bad.shortCommit();
    if (good.commit == bad.commit) {
        lines.append(Tr::tr("Commits: the same one, %1, so the code did not change.").arg(bad.shortCommit()));
    } else if (!commits) {
        lines.append(Tr::tr("Commits: %1, which could not be listed. %2").arg(range, commits.error().message));
    } else {
        QStringList listed;
        for (const Commit &commit : *commits) {
            const QString line = u"%1 %2 (%3)"_s.arg(shortHash(commit.id), commit.title, commit.author);
            listed.append(commit.id == firstBad ? Tr::tr("%1  ← it first failed here").arg(line) : line);
        }
        lines << Tr::tr("Commits: %1").arg(range) << indented(listed);
    }
    return lines.join(u'\n');
}

} // namespace runboard
