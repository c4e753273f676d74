#include "models/topics/jobs/annotations.h"

#include "models/analysis/messages/messagetext.h"
#include "models/topics/jobs/grouptext.h"
#include "models/topics/projects/scopetext.h"

namespace runboard {

namespace {

Cell annotationCell(const AnnotationGroup &group)
{
    const Message &example = group.example;
    const Annotation &annotation = example.annotation;
    return {.text = groupText(group),
            .tone = example.noise && !example.cause ? Tone::Quiet : Tone::Plain,
            .note = dotted({locationOf(annotation), Tr::tr("%Ln jobs", nullptr, int(group.seen.byJob.size())),
                            group.exampleRun.label()}),
            .toolTip = QStringList{annotation.title, locationOf(annotation), annotation.message}.join(u'\n').trimmed()};
}

Columns<AnnotationGroup> annotationColumns()
{
    using Group = const AnnotationGroup &;
    return withSightings<AnnotationGroup>(
        {
            {.key = "kind",
             .value = [](Group group) { return Word{kindKey(group.example.kind)}; },
             .title = Tr::tr("Kind"),
             .fit = Fit::Badge,
             .cell =
                 [](Group group) {
                     Cell kind = Cell::pill(kindText(group.example), markOf(group.example));
                     kind.value = group.example.rank();
                     return kind;
                 }},
            {.key = "level", .value = [](Group group) { return Word{levelKey(group.example.annotation.level)}; }},
            {.key = "message", .value = [](Group group) { return group.example.annotation.message; }},
            {.key = "summary",
             .value = groupText,
             .title = Tr::tr("Message"),
             .fit = Fit::Wide,
             .cell = annotationCell},
            {.key = "noise", .value = [](Group group) { return group.example.noise; }},
            {.key = "count", .value = &AnnotationGroup::count, .title = Tr::tr("Times"), .fit = Fit::Number},
            {.value = [](Group group) { return group.seen.byJob.size(); },
             .title = Tr::tr("Jobs"),
             .fit = Fit::Number,
             .hideBelow = 130},
        },
        true);
}

Result<DetailPtr> annotationDetail(Index & /*index*/, const ScopePtr &scope, const AnnotationGroup &group, size_t most)
{
    const Annotation &annotation = group.example.annotation;
    Detail detail{{groupText(group)}};
    detail.subtitle =
        Tr::tr("Seen %Ln times, from %1 to %2.", nullptr, group.count)
            .arg(dayText(toLocal(group.seen.firstSeen).date()), dayText(toLocal(group.seen.lastSeen).date()));
    detail.addHeading(Tr::tr("The latest message"));
    detail.say({{}, dotted({annotation.title, locationOf(annotation)})}, Tone::Quiet);
    detail.blocks.emplace_back(block::Excerpt{printableLines(withoutDecoration(annotation.message))});
    std::vector<JobMention> jobs;
    std::ranges::transform(group.seen.places(), std::back_inserter(jobs), &Occurrences::Place::latest);
    detail.addTable(Tr::tr("%Ln jobs", nullptr, int(jobs.size())), jobTable(jobs, scope), most);
    return detail.shared();
}

} // namespace

Table annotationTable(std::span<const AnnotationGroup> groups, const ScopePtr &scope)
{
    return tableOf<AnnotationGroup>({annotationColumns(), &AnnotationGroup::key, {}, annotationDetail}, groups, scope);
}

Result<Answer> annotationsAnswer(Index &index, const Question &question)
{
    return index.annotations(question.scope()).map([&](const std::vector<AnnotationGroup> &groups) {
        Answer answer{{annotationTally(groups) + u'.', Tr::tr("Errors come first, and noise last.")},
                      annotationTable(groups, question.scope())};
        explainEmptiness(answer, question, Tr::tr("No annotations"));
        if (question.purpose == Question::Purpose::Data)
            answer.members = {{"annotation_groups", objectsOf(annotationColumns(), groups)}};
        return answer;
    });
}

Table jobTable(std::span<const JobMention> jobs, const ScopePtr &scope)
{
    const auto jobCell = [](const JobMention &job) {
        Cell cell = Cell::job(job);
        cell.note = job.run.label();
        return cell;
    };
    return tableOf<JobMention>({{{.title = Tr::tr("Job"), .fit = Fit::Wide, .cell = jobCell},
                                 {.value = [](const JobMention &job) { return job.run.created; },
                                  .title = Tr::tr("When"),
                                  .fit = Fit::Number}},
                                &JobMention::key,
                                [](const JobMention &job) { return Place::ofRun(job.link()); }},
                               jobs, scope);
}

void explainEmptiness(Answer &answer, const Question &question, const QString &goodNews)
{
    QStringList missing;
    QStringList blindSpots;
    int runs = 0;
    for (const ScopePtr &scope : question.scopes) {
        missing += gapNotes(*scope);
        blindSpots += blindSpotNotes(scope->project());
        runs += scope->runCount();
    }
    blindSpots.removeDuplicates();
    if (!answer.table.rows.empty()) {
        answer.summary.detail = sentences(QStringList{answer.summary.detail} + blindSpots);
    } else if (missing.isEmpty() && blindSpots.isEmpty()) {
        answer.summary = {goodNews, Tr::tr("In the %Ln runs in view.", nullptr, runs)};
        answer.ifEmpty = Outcome::Passed;
    } else {
        answer.summary = {missing.isEmpty() ? Tr::tr("None found") : Tr::tr("Not known"),
                          sentences(missing + blindSpots)};
    }
}

} // namespace runboard
