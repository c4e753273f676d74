#include "models/topics/problems/failuretext.h"

#include "models/analysis/errors/testnames.h"
#include "models/topics/problems/errortext.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/problems/problempage.h"
#include "models/topics/problems/suspects.h"

namespace runboard {

namespace {

/// A test goes by its own name, however long its path is.
QString failureTitle(const Failure &failure)
{
    if (failure.check)
        return failure.check->name;
    if (failure.error && failure.error->namesACause())
        return failure.error->test.isEmpty() ? shortened(failure.error->headline(), 160)
                                             : splitTestName(failure.error->test).second;
    return failure.jobs.size() == 1 ? failure.jobs.front().job->shortLabel()
                                    : Tr::tr("%Ln jobs", nullptr, int(failure.jobs.size()));
}

block::Actions actionsFor(const Failure &failure, ProjectId project)
{
    block::Actions actions;
    if (failure.place)
        actions.push_back({Tr::tr("Open in the editor"),
                           {.project = project, .sourceLine = std::pair(failure.place->path, failure.place->line)}});
    if (!failure.reproduction.isEmpty())
        actions.push_back({Tr::tr("Copy the command"), {.copy = failure.reproduction}});
    if (const auto &[run, job] = failure.jobs.front(); job->job.hadRunner)
        actions.push_back({Tr::tr("Open the log"),
                           {.project = project, .run = Link{run->run.id, job->job.id}, .view = Place::RunView::Log}});
    if (failure.error || failure.finding) {
        Place problem = failure.error ? Place::ofError(failure.error->key) : Place::ofFinding(failure.finding->key);
        problem.project = project;
        actions.push_back({Tr::tr("Show the problem"), problem});
    }
    return actions;
}

Done addFailureCard(Document &document, Index &index, const Project &project, const Failure &failure,
                    const QString &baseBranch)
{
    document.blocks.emplace_back(block::Heading{3, failureTitle(failure), failure.badge});
    if (failure.check) {
        document.say({{}, dotted({failure.check->maker, failure.check->description})}, Tone::Quiet,
                     {{Tr::tr("Open its page"), ownAddress(project, failure.check->url)}});
        return {};
    }

    const Execution &first = *failure.jobs.front().job;
    if (failure.error) {
        const Result<block::Excerpt> excerpt = excerptAround(index, first.job.log.excerpt, *failure.error);
        if (!excerpt)
            return runboard::failure(excerpt.error());
        document.blocks.emplace_back(block::Excerpt{.error = excerpt->error});
    }
    if (failure.tests.size() > 1)
        document.say({Tr::tr("Also:"), listOf(failure.tests.mid(1))});
    document.say({{},
                  sentences({whereText(failure, baseBranch),
                             errorCaveat(first, failure.error ? &*failure.error : nullptr), placeText(failure)})},
                 Tone::Quiet);
    if (failure.place && !failure.place->hunk.empty())
        document.blocks.emplace_back(hunkOf(*failure.place));
    if (!failure.reproduction.isEmpty()) {
        document.say({{}, reproductionText(failure)}, Tone::Quiet);
        document.blocks.emplace_back(block::Excerpt{.before = failure.reproduction.split(u'\n'), .isCommand = true});
    }
    if (failure.finding)
        addBisection(document, bisectCommand(*failure.finding, failure.reproduction));
    document.blocks.emplace_back(actionsFor(failure, project.id));
    return {};
}

} // namespace

QString placeText(const Failure &failure)
{
    if (!failure.place)
        return {};
    const QString where = u"%1:%2"_s.arg(failure.place->path, QString::number(failure.place->line));
    if (!failure.place->isChanged)
        return Tr::tr("It was raised at %1.").arg(where);
    return (*failure.place->isChanged ? Tr::tr("It was raised at %1, a line that this change touches.")
                                      : Tr::tr("It was raised at %1, a line that this change does not touch."))
        .arg(where);
}

block::Excerpt hunkOf(const SourcePlace &place)
{
    constexpr qsizetype longestLine = 200;
    block::Excerpt excerpt;
    for (const DiffLine &line : place.hunk) {
        QChar sign = line.isAdded() ? u'+' : u' ';
        if (line.isRemoved())
            sign = u'-';
        const QString number = line.newNumber ? QString::number(*line.newNumber) : QString();
        const QString text = u"%1 %2 %3"_s.arg(number.rightJustified(QString::number(place.line).size() + 1), sign,
                                               shortened(line.text, longestLine).replace(u'\t', u"    "_s));
        if (line.newNumber == place.line)
            excerpt.error.append(text);
        else
            (excerpt.error.isEmpty() ? excerpt.before : excerpt.after).append(text);
    }
    return excerpt;
}

QString reproductionText(const Failure &failure)
{
    QStringList values;
    for (const auto &[axis, value] : failure.step.matrix)
        values.append(axis + u' ' + value);
    QStringList parts{Tr::tr("To reproduce it")};
    if (!values.isEmpty())
        parts.append(Tr::tr("with %1").arg(listOf(values, 5)));
    if (!failure.step.earlierSteps.isEmpty())
        parts.append(Tr::tr("after what CI ran first (%1)").arg(shortened(listOf(failure.step.earlierSteps), 160)));
    return parts.join(u", ") + u':';
}

QString strayLineText(const Failure &failure)
{
    return failure.strayLine.isEmpty()
        ? QString()
        : Tr::tr("The log also has a line that is new here, and may mean another failure: “%1”.")
              .arg(printable(failure.strayLine));
}

QString whereText(const Failure &failure, const QString &baseBranch)
{
    QStringList names;
    for (const auto &[run, job] : failure.jobs)
        names.append(job->shortLabel());
    return sentences(
        {names.isEmpty() ? QString() : Tr::tr("In %1.").arg(listOf(names, 4)),
         failure.finding ? sentences({sinceText(*failure.finding) + u'.', culpritCaveat(*failure.finding)}) : QString(),
         failure.isFixedOnBase ? Tr::tr("It is fixed on %1: update your branch.").arg(baseBranch) : QString(),
         strayLineText(failure)});
}

Members failureMembers(const Failure &failure)
{
    const auto jobMembers = [](const Failure::FailedJob &each) {
        return Members{{"id", QString::number(qint64(each.job->job.id))},
                       {"name", each.job->job.name},
                       {"url", each.job->job.url}};
    };
    Value place;
    if (const std::optional<SourcePlace> &found = failure.place)
        place = Members{{"path", found->path}, {"line", found->line}, {"changed", found->isChanged}};
    return {{"blame", blameKey(failure.blame)},
            {"probable", failure.isProbable},
            {"fixed_on_base", failure.isFixedOnBase},
            {"text", failure.text()},
            {"tests", failure.tests},
            {"jobs",
             failure.check
                 ? Value::Items{Members{{"id", Value()}, {"name", failure.check->name}, {"url", failure.check->url}}}
                 : Value::listOf(failure.jobs, jobMembers)},
            {"guess", failure.error && failure.error->isGuess},
            {"suspects",
             Value::listOf(failure.finding ? failure.finding->suspects : std::vector<Suspect>(), suspectMembers)},
            {"place", place},
            {"reproduce", failure.reproduction}};
}

Done addFailureCards(Document &document, Index &index, const Project &project, std::span<const Failure> failures,
                     const QString &baseBranch, size_t most)
{
    for (const Failure &failure : failures.first(std::min(most, failures.size()))) {
        if (Done added = addFailureCard(document, index, project, failure, baseBranch); !added)
            return added;
    }
    if (failures.size() > most)
        document.addHeading(Tr::tr("%n more errors are left out.", nullptr, int(failures.size() - most)));
    return {};
}

Done addRunFailures(Document &document, Index &index, const ScopePtr &scope, const ExplainedRunPtr &run, int attempt,
                    size_t most)
{
    const std::vector<const Execution *> jobs = run->jobsOf(attempt);
    if (std::ranges::none_of(jobs, isFailure, &Execution::outcome))
        return {};
    return index.checksOfRun(scope, run->run).and_then([&](const BlamedChecks &blamed) {
        FailureList list(scope, blamed.checks, blamed.baseBranch);
        list.add(run, jobs);
        return std::move(list).finish(index, run->run.commit).and_then([&](const std::vector<Failure> &failures) {
            return addFailureCards(document, index, scope->project(), failures, blamed.baseBranch, most);
        });
    });
}

} // namespace runboard
