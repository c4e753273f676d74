#include "models/topics/problems/errortext.h"

#include "models/analysis/matrix/axisvocabulary.h"
#include "models/domain/projects/hosts.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/projects/knowntext.h"

namespace runboard {

namespace {

/// A bare number means nothing without the name of its axis.
QString axesText(const Leaves &axes)
{
    QStringList parts;
    for (const auto &[axis, value] : axes) {
        if (std::ranges::any_of(value, [](QChar character) { return character.isLetter(); }))
            parts.append(value);
        else if (!isUnnamedAxis(axis) && axis != shardCountAxis)
            parts.append(axis + u' ' + value);
    }
    return listOf(parts);
}

/// The most telling first.
QStringList sharedParts(const ErrorGroup &group)
{
    const Circumstances &shared = group.shared;
    QStringList parts;
    if (!shared.runner.isEmpty() && group.seen.jobCount > 1)
        parts.append(Tr::tr("on the machine %1").arg(shared.runner));
    if (!shared.job.isEmpty())
        parts.append(Tr::tr("in %1").arg(shared.job));
    else if (!axesText(shared.axes).isEmpty())
        parts.append(Tr::tr("with %1").arg(axesText(shared.axes)));
    else if (!shared.workflow.isEmpty())
        parts.append(Tr::tr("in the workflow %1").arg(shared.workflow));
    if (!shared.branch.isEmpty())
        parts.append(Tr::tr("on %1").arg(shared.branch));
    return parts;
}

QString classShares(const ErrorList &list)
{
    std::vector<std::pair<int, ErrorClass>> shares;
    shares.reserve(list.jobsByClass.size());
    for (const auto &[errorClass, jobs] : list.jobsByClass)
        shares.emplace_back(-jobs, errorClass);
    std::ranges::sort(shares);
    QStringList parts;
    for (const auto &[negated, errorClass] : shares) {
        const QString name = parts.isEmpty() ? errorClassText(errorClass) : errorClassText(errorClass).toLower();
        parts.append(name + u' ' + percentText(double(-negated) / list.failedJobs));
    }
    return parts.isEmpty() ? QString() : parts.join(u", "_s) + u'.';
}

} // namespace

QString errorClassText(ErrorClass errorClass)
{
    constexpr std::array names{
        QT_TRANSLATE_NOOP("Runboard", "Build"),          QT_TRANSLATE_NOOP("Runboard", "Test"),
        QT_TRANSLATE_NOOP("Runboard", "Lint"),           QT_TRANSLATE_NOOP("Runboard", "Dependency"),
        QT_TRANSLATE_NOOP("Runboard", "Infrastructure"), QT_TRANSLATE_NOOP("Runboard", "Timeout"),
        QT_TRANSLATE_NOOP("Runboard", "Other")};
    return Tr::tr(names.at(size_t(errorClass)));
}

QString unreadLogsText(int count, const std::vector<Project> &projects)
{
    if (count == 0)
        return {};
    const auto isLimited = [](const Project &project) { return project.preferences.downloads != Downloads::All; };
    const auto lacksToken = [](const Project &project) {
        return project.abilities.downloadsNeedToken && project.marks.credential == Token().fingerprint();
    };
    const QString why = std::ranges::any_of(projects, isLimited)
        ? Tr::tr("Downloads are limited in the project's settings.")
        : std::ranges::any_of(projects, lacksToken) ? Tr::tr("The service gives logs only with a token.")
                                                    : QString();
    return sentences({Tr::tr("The logs of %Ln failed jobs have not been read yet.", nullptr, count), why});
}

Summary errorsSummary(const ErrorList &list, const ErrorChoice &choice, const std::vector<Project> &projects)
{
    const QString causes = Tr::tr("%Ln causes", nullptr, list.errorCount);
    const QString unread =
        list.unreadLogs > 0 ? unreadLogsText(list.unreadLogs, projects) : Tr::tr("Every log has been read.");
    if (!choice.search.isEmpty())
        return {Tr::tr("%Ln errors match.", nullptr, list.errorCount),
                sentences({choice.allHistory ? Tr::tr("All stored history was searched.") : QString(), unread})};
    if (list.failedJobs == 0)
        return {Tr::tr("No job failed."), unreadLogsText(list.unreadLogs, projects)};
    const auto isGuess = [](const ErrorGroup &group) { return group.example.isGuess; };
    if (list.errorCount > 0 && std::ranges::count_if(list.groups, isGuess) == list.errorCount)
        return {Tr::tr("%Ln jobs failed.", nullptr, list.failedJobs),
                sentences({Tr::tr("No known error is in their logs, so these are the ends of their failing steps."),
                           unreadLogsText(list.unreadLogs, projects)})};
    return {
        list.errorCount > 0 ? Tr::tr("%Ln failed jobs had %1.", nullptr, list.failedJobs).arg(causes)
                            : Tr::tr("%Ln jobs failed.", nullptr, list.failedJobs),
        sentences({classShares(list),
                   list.unexplainedJobs > 0 ? Tr::tr("No reason is known for %Ln jobs.", nullptr, list.unexplainedJobs)
                                            : QString(),
                   list.unreadLogs == 0 && list.unexplainedJobs > 0
                       ? Tr::tr("Every log that can still be had has been read.")
                       : unread})};
}

Summary errorLines(const ErrorGroup &group, const QStringList &projectsInView)
{
    const JobError &error = group.example;
    const QString subject = group.tests.size() > 1 ? QString()
        : error.test.isEmpty()                     ? error.annotation.path
                                                   : error.test.section(u"::"_s, -1);
    QStringList others = group.projects;
    if (projectsInView.size() == 1)
        others.removeAll(projectsInView.first());
    const QString where = others.isEmpty() ? QString()
        : projectsInView.size() == 1       ? Tr::tr("also in %1").arg(listOf(others))
                                           : listOf(others);
    if (!subject.isEmpty() && !error.cause.isEmpty())
        return {printable(subject), printable(dotted({knownText(group.known), error.cause, where}))};
    const QString shared = sharedParts(group).join(u", "_s);
    return {printable(subject.isEmpty() ? error.cause : subject),
            printable(dotted({knownText(group.known), where,
                              shared.isEmpty() || group.seen.jobCount == 1 ? shared : Tr::tr("only %1").arg(shared)}))};
}

QString sharedText(const ErrorGroup &group)
{
    const QString shared = printable(sharedParts(group).join(u", "_s));
    const int count = group.seen.jobCount;
    if (shared.isEmpty())
        return {};
    if (count == 1)
        return Tr::tr("It happened once, %1.").arg(shared);
    return (count > ErrorGroup::mostCompared ? Tr::tr("The latest %1 were all %2.") : Tr::tr("All %1 were %2."))
        .arg(numberText(std::min(count, ErrorGroup::mostCompared)), shared);
}

QString historyText(const ErrorHistory &history)
{
    if (history.count <= 1)
        return history.mayBeEarlier ? Tr::tr("first time in the logs read so far") : Tr::tr("first time");
    return (history.mayBeEarlier ? Tr::tr("seen %Ln times since %1 or earlier", nullptr, history.count)
                                 : Tr::tr("seen %Ln times since %1", nullptr, history.count))
        .arg(dayText(toLocal(history.firstSeen).date()));
}

QString errorCaveat(const Execution &job, const JobError *error)
{
    if (job.hasUnreadLog())
        return Tr::tr("Its log has not been read yet.");
    if (!error)
        return jobSentence(job) + u'.';
    return error->isGuess
        ? Tr::tr("No known error was found in this log, so this is a guess from the end of the failing step.")
        : QString();
}

} // namespace runboard
