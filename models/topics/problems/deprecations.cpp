#include "models/topics/problems/deprecations.h"

#include "models/topics/jobs/annotations.h"
#include "models/topics/jobs/grouptext.h"

namespace runboard {

namespace {

Cell deadlineCell(const Deprecation &item, QDate today)
{
    if (!item.facts.deadline)
        return {.text = Tr::tr("none given"), .value = std::numeric_limits<qint64>::max(), .tone = Tone::Quiet};
    Cell cell{.text = deadlineText(item.facts),
              .value = item.facts.deadline->toJulianDay(),
              .tone = item.open ? Tone::Plain : Tone::Quiet};
    if (item.isOverdue(today)) {
        cell.note = Tr::tr("has passed");
        cell.tone = item.open ? Tone::Bad : Tone::Quiet;
    } else {
        cell.note = item.facts.monthOnly ? Tr::tr("no day given")
                                         : Tr::tr("in %Ln days", nullptr, int(today.daysTo(*item.facts.deadline)));
    }
    return cell;
}

QString adviceText(const Deprecation &item)
{
    if (!item.open)
        return Tr::tr("Done: the latest runs no longer have it.");
    return fixText(item).isEmpty() ? Tr::tr("No replacement is known.") : fixText(item);
}

Columns<Deprecation> deprecationColumns(QDate today)
{
    using Item = const Deprecation &;
    const auto subjectCell = [today](Item item) {
        Cell cell = Cell::lines({item.subject, problemText(item)});
        cell.mark = item.open ? Mark{Glyph::Triangle, item.isOverdue(today) ? Tone::Bad : Tone::Warning}
                              : markOf(Outcome::Passed);
        return cell;
    };
    const auto usedByCell = [](Item item) {
        return Cell{.text = Tr::tr("%Ln jobs", nullptr, int(item.places.size())),
                    .value = qint64(item.places.size()),
                    .note = listOf(item.workflows, 2)};
    };
    const auto deadline = [](Item item) {
        return item.facts.deadline.value_or(QDate()).toString(item.facts.monthOnly ? u"yyyy-MM" : u"yyyy-MM-dd");
    };
    return withSightings<Deprecation>(
        {
            {.key = "subject",
             .value = &Deprecation::subject,
             .title = Tr::tr("Deprecated"),
             .fit = Fit::Wide,
             .cell = subjectCell},
            {.key = "fix",
             .value = fixText,
             .title = Tr::tr("What to do, and where"),
             .fit = Fit::Wide,
             .hideBelow = 120,
             .cell = [](Item item) { return Cell{.text = adviceText(item), .note = item.location()}; }},
            {.key = "workflows",
             .value = &Deprecation::workflows,
             .title = Tr::tr("Used by"),
             .hideBelow = 80,
             .cell = usedByCell},
            {.key = "deadline",
             .value = deadline,
             .title = Tr::tr("Deadline"),
             .cell = [today](Item item) { return deadlineCell(item, today); }},
            {.key = "replacement", .value = [](Item item) { return item.facts.replacement; }},
            {.key = "file",
             .value = [](Item item) { return item.mentions.empty() ? Value() : Value(item.mentions.front().path); }},
            {.key = "line",
             .value = [](Item item) { return item.mentions.empty() ? Value() : Value(item.mentions.front().line); }},
        },
        false);
}

Result<DetailPtr> deprecationDetail(Index & /*index*/, const ScopePtr &scope, const Deprecation &item, size_t most)
{
    Detail detail{{item.subject}, scope, item};
    detail.subtitle =
        dotted({problemText(item),
                Tr::tr("seen %1 to %2")
                    .arg(dayText(toLocal(item.seen.firstSeen).date()), dayText(toLocal(item.seen.lastSeen).date()))});
    detail.addHeading(Tr::tr("What to do"));
    addDeprecation(detail, item, most);
    detail.addTable(Tr::tr("%Ln jobs", nullptr, int(item.places.size())), jobTable(item.places, scope), most);
    return detail.shared();
}

} // namespace

void addDeprecation(Document &document, const Deprecation &item, size_t most)
{
    document.say({adviceText(item),
                  item.facts.deadline ? Tr::tr("The deadline is %1.").arg(deadlineText(item.facts)) : QString()});
    if (item.example)
        document.blocks.emplace_back(block::Excerpt{printableLines(shortened(item.example->annotation.message, 600))});
    Table lines{{{Tr::tr("Line"), Fit::Wide}}};
    for (const FileLine &mention : item.mentions)
        lines.add(locationOf(mention), {{.text = mention.text.trimmed(), .note = locationOf(mention)}});
    document.addTable({}, lines, most);
}

Result<Answer> deprecationsAnswer(Index &index, const Question &question)
{
    return index.deprecations(question.scopes).map([&](std::vector<Deprecation> items) {
        const Columns<Deprecation> columns = deprecationColumns(toLocal(question.scope()->now).date());
        Answer answer{deprecationsSummary(items)};
        if (question.purpose != Question::Purpose::Window)
            std::erase_if(items, std::not_fn(&Deprecation::open));
        TableBuilder<Deprecation> rows({columns, &Deprecation::key, {}, deprecationDetail}, question.scopes);
        for (const Deprecation &item : items)
            rows.add(item, scopeOf(question.scopes, item.project));
        answer.table = std::move(rows.table);
        answer.members = {{"deprecations", objectsOf(columns, items)}};
        explainEmptiness(answer, question, Tr::tr("No deprecation warnings"));
        return answer;
    });
}

} // namespace runboard
