#include "models/topics/problems/errors.h"

#include "models/topics/output/columns.h"
#include "models/topics/problems/errortext.h"
#include "models/topics/problems/problempage.h"
#include "models/topics/projects/knowntext.h"
#include "models/topics/projects/scopetext.h"

namespace runboard {

namespace {

Cell spreadCell(const ErrorGroup &group, TimeRange range)
{
    const auto parts = int(group.spread.size() - group.spread.count(0));
    return {.text = Tr::tr("in %1 of %Ln equal parts of the period", nullptr, int(group.spread.size())).arg(parts),
            .value = parts,
            .tone = Tone::Bad,
            .toolTip =
                Tr::tr("From %1 to %2").arg(dateText(toLocal(range.from).date()), dateText(toLocal(range.to).date())),
            .style = CellStyle::Picture,
            .bars = group.spread};
}

Cell firstSeenCell(const ErrorHistory &history, Time now)
{
    Cell cell = Cell::age(history.firstSeen, now);
    if (history.mayBeEarlier) {
        cell.note = Tr::tr("or earlier");
        cell.toolTip = Tr::tr("%1, or earlier: older logs have not been read.").arg(dateTimeText(history.firstSeen));
    }
    return cell;
}

/// `range` is that of the list, which ends now.
Columns<ErrorGroup> errorColumns(const QStringList &projectsInView, TimeRange range)
{
    using Group = const ErrorGroup &;
    const auto errorCell = [projectsInView](Group group) {
        const Summary lines = errorLines(group, projectsInView);
        return Cell{.text = lines.headline, .note = lines.detail, .toolTip = group.example.headline()};
    };
    const auto jobsCell = [](Group group) {
        return Cell{.text = numberText(group.seen.jobCount),
                    .value = group.seen.jobCount,
                    .note = Tr::tr("%Ln runs", nullptr, group.seen.runCount)};
    };
    const auto shared = [](Group group) {
        return Members{{"workflow", group.shared.workflow},
                       {"job", group.shared.job},
                       {"branch", group.shared.branch},
                       {"runner", group.shared.runner},
                       {"axes", Value::ofAxes(group.shared.axes)}};
    };
    return {
        {"key", "key", [](Group group) { return group.example.key; }},
        {"class", "class", [](Group group) { return Word{errorClassKey(group.example.errorClass)}; }, Tr::tr("Class"),
         Fit::Badge, 0, [](Group group) { return errorClassCell(group.example.errorClass); }},
        {"text", "error", [](Group group) { return group.example.headline(); }, Tr::tr("Error"), Fit::Wide, 0,
         errorCell},
        {"tests", "tests", &ErrorGroup::tests},
        {.title = Tr::tr("When"),
         .fit = Fit::Picture,
         .hideBelow = 105,
         .cell = [range](Group group) { return spreadCell(group, range); }},
        {"count", "count", [](Group group) { return group.seen.jobCount; }, Tr::tr("Jobs"), Fit::Text, 0, jobsCell},
        {"runs", "runs", [](Group group) { return group.seen.runCount; }},
        {"first_seen", "first_seen_utc", [](Group group) { return group.history.firstSeen; }, Tr::tr("First seen"),
         Fit::Text, 130, [range](Group group) { return firstSeenCell(group.history, range.to); }},
        {.key = "may_be_earlier", .value = [](Group group) { return group.history.mayBeEarlier; }},
        {"last_seen", "last_seen_utc", [](Group group) { return group.seen.lastSeen; }, Tr::tr("Last seen"),
         Fit::Number, 80},
        {.key = "shared", .value = shared},
    };
}

} // namespace

Cell errorClassCell(ErrorClass errorClass)
{
    const bool isOfTheCode =
        errorClass == ErrorClass::Build || errorClass == ErrorClass::Test || errorClass == ErrorClass::Lint;
    Tone tone = isOfTheCode ? Tone::Bad : Tone::Warning;
    if (errorClass == ErrorClass::Other)
        tone = Tone::Quiet;
    return Cell::pill(errorClassText(errorClass), {Glyph::None, tone});
}

QByteArrayList errorCsvNames()
{
    return csvNames(errorColumns({}, {}));
}

Result<Answer> errorsAnswer(Index &index, const Question &question)
{
    const ErrorChoice choice{question.search, question.searchesAllHistory && !question.search.isEmpty(), question.most};
    return index.errors(question.scopes, choice).map([&](const ErrorList &list) {
        QStringList names;
        QStringList missing;
        for (const ScopePtr &scope : question.scopes) {
            names.append(scope->project().name);
            missing += gapNotes(*scope);
        }
        const Columns<ErrorGroup> columns = errorColumns(names, list.range);
        Answer answer{.summary = errorsSummary(list, choice, question.projects()), .isSearched = true};
        if (question.purpose == Question::Purpose::Data) {
            answer.members = {{"unread_logs", list.unreadLogs},
                              {"errors", Value::listOf(list.groups, [&](const ErrorGroup &group) {
                                   return membersOf(columns, group) + knownMembers(group.known);
                               })}};
            answer.csv = csvRows(columns, list.groups);
            return answer;
        }

        const auto detail = [scopes = question.scopes, choice](Index &own, const ScopePtr &, const ErrorGroup &group,
                                                               size_t most) {
            return problemPage(
                own, {.scopes = scopes, .error = {choice.search, choice.allHistory, most, group.example.key}}, most);
        };
        answer.table =
            tableOf<ErrorGroup>({columns, [](const ErrorGroup &group) { return group.example.key; }, {}, detail},
                                list.groups, question.scope());
        answer.table.omitted = list.errorCount - std::ssize(list.groups);
        if (list.groups.empty())
            answer.summary.detail = sentences(QStringList{answer.summary.detail} + missing.mid(0, 3));
        if (list.failedJobs == 0 && missing.isEmpty() && choice.search.isEmpty())
            answer.ifEmpty = Outcome::Passed;
        return answer;
    });
}

} // namespace runboard
