#include "models/topics/problems/problems.h"

#include "models/analysis/errors/testnames.h"
#include "models/analysis/findings/findings.h"
#include "models/topics/problems/errors.h"
#include "models/topics/problems/errortext.h"
#include "models/topics/problems/findings.h"
#include "models/topics/problems/problempage.h"
#include "models/topics/problems/testtables.h"
#include "models/topics/problems/testtext.h"
#include "models/topics/projects/scopetext.h"
#include "models/topics/projects/statetext.h"
#include <utility>

namespace runboard {

namespace {

class ProblemList
{
public:
    explicit ProblemList(const Question &question)
        : m_question(question)
        , m_rows(listing(), question.scopes)
    {
    }

    Done gather(Index &index)
    {
        for (const ScopePtr &scope : m_question.scopes) {
            const Result<std::vector<Finding>> findings = index.findings(scope);
            if (!findings)
                return failure(findings.error());
            const std::vector<ProblemGroup> groups = groupsOf(*findings);
            for (size_t place = 0; place < groups.size(); ++place)
                m_findings.push_back({(*findings)[place], scope, groups[place]});
        }
        std::ranges::stable_sort(m_findings, [now = m_question.scope()->now](const Found &left, const Found &right) {
            return ranksBefore(left.finding, right.finding, now);
        });
        return index.tests(m_question.scopes, {})
            .and_then([&](TestList list) {
                std::ranges::copy_if(list.tests, std::back_inserter(m_recovered),
                                     [](const TestSummary &test) { return test.state == ProblemState::Recovered; });
                return index.errors(m_question.scopes, {.most = m_question.most});
            })
            .map([this](ErrorList list) { m_errors = std::move(list); });
    }

    Answer answer() &&
    {
        using enum ProblemGroup;
        for (const ProblemGroup group : {NeedsAttention, ComesAndGoes, FailedOnce, Upcoming, BeingHandled, Over})
            addGroup(group);
        addOtherErrors();
        addGroup(Muted);
        addWanted();

        const auto urgent = int(std::ranges::count(m_findings, NeedsAttention, &Found::group));
        QStringList caveats;
        for (const ScopePtr &scope : m_question.scopes) {
            const QString caveat = findingsCaveat(*scope, !m_rows.table.rows.empty());
            caveats.append(caveat.isEmpty() || m_question.scopes.size() == 1
                               ? caveat
                               : Tr::tr("%1: %2").arg(scope->project().name, caveat));
        }
        caveats.removeAll(QString());
        const bool isSound = std::ranges::all_of(m_question.scopes, [](const ScopePtr &scope) {
            return scope->judged().health(scope->now).outcome() == Outcome::Passed && gapNotes(*scope).isEmpty();
        });
        Answer answer{.table = std::move(m_rows.table),
                      .ifEmpty = isSound ? Outcome::Passed : Outcome::Unknown,
                      .chosen = m_chosen};
        if (answer.table.rows.empty())
            answer.summary = {isSound ? Tr::tr("No problems") : Tr::tr("No problem is known"),
                              sentences(caveats.mid(0, 3))};
        else
            answer.summary = {
                m_isWantedGone ? Tr::tr("That problem is no longer there.") : QString(),
                sentences(urgent > 0 && m_question.scopes.size() > 1 ? QStringList() : caveats.mid(0, 2))};
        return answer;
    }

private:
    struct Found
    {
        Finding finding;
        ScopePtr scope;
        ProblemGroup group;
    };

    static Listing<ListedFinding> listing()
    {
        Listing<ListedFinding> listing = findingListing();
        listing.place = nullptr;
        listing.detail = [](Index &index, const ScopePtr &scope, const Finding &finding, size_t most) {
            return problemPage(index, {{scope}, finding}, most);
        };
        return listing;
    }

    QString wantedAfter(QLatin1StringView prefix) const
    {
        return m_question.wanted.startsWith(prefix) ? m_question.wanted.sliced(prefix.size()) : QString();
    }

    void addGroup(ProblemGroup group)
    {
        const size_t before = m_rows.table.rows.size();
        m_rows.table.addHeading(problemGroupText(group));
        for (const auto &[finding, scope, own] : m_findings) {
            if (own != group)
                continue;
            const QString key = m_rows.add({finding, true}, scope).key;
            // The key of a fix continues that of its breakage.
            const bool isItsFix = finding.kind() == Finding::Kind::Fixed
                && finding.key.section(u'/', 1).startsWith(m_question.wanted.section(u'/', 1) + u'/');
            if (finding.key == m_question.wanted
                || (m_chosen.isEmpty()
                    && (isItsFix || isAbout(finding, wantedAfter(Place::errorPrefix), wantedAfter(Place::testPrefix)))))
                m_chosen = key;
        }
        if (group == ProblemGroup::Over)
            std::ranges::for_each(m_recovered, std::bind_front(&ProblemList::addTest, this));
        if (m_rows.table.rows.size() == before + 1)
            m_rows.table.rows.pop_back();
    }

    void addTest(const TestSummary &test)
    {
        Cell lines = Cell::lines(testLines(test));
        lines.tiles =
            testTilesCell(test.tiles.mid(std::max<qsizetype>(0, test.tiles.size() - recentResultsShown))).tiles;
        addRow(Place::ofTest(test.name).key, {testStateCell(test), lines},
               {.scopes = {scopeOf(m_question.scopes, test.project)}, .test = test.name});
    }

    void addOtherErrors()
    {
        QStringList names;
        std::ranges::transform(m_question.projects(), std::back_inserter(names), &Project::name);
        bool hasHeading = false;
        for (const ErrorGroup &group : m_errors.groups) {
            const JobError &error = group.example;
            const auto hasIt = [&](const Found &found) { return isAbout(found.finding, error.key, {}); };
            const auto hasRecovered = [&](const TestSummary &test) {
                return !error.test.isEmpty() && areKeysOfOneTest(test.key, testKey(error.test));
            };
            if (std::ranges::any_of(m_findings, hasIt) || std::ranges::any_of(m_recovered, hasRecovered))
                continue;
            if (!std::exchange(hasHeading, true))
                m_rows.table.addHeading(Tr::tr("Other errors of this period"));
            Summary lines = errorLines(group, names);
            lines.detail = dotted({Tr::tr("%Ln jobs", nullptr, group.seen.jobCount),
                                   ageText(group.seen.lastSeen, m_question.scope()->now), lines.detail});
            addRow(Place::ofError(error.key).key, {errorClassCell(error.errorClass), Cell::lines(lines)},
                   {.scopes = m_question.scopes, .error = {.key = error.key}});
        }
        m_rows.table.omitted = m_errors.errorCount - std::ssize(m_errors.groups);
    }

    /// An error or a test that was asked for has a page, whether or not the list has it.
    void addWanted()
    {
        const Problem problem{.scopes = m_question.scopes,
                              .error = {.key = wantedAfter(Place::errorPrefix)},
                              .test = wantedAfter(Place::testPrefix)};
        if (m_question.wanted.isEmpty() || !m_chosen.isEmpty())
            return;
        m_isWantedGone = problem.error.key.isEmpty() && problem.test.isEmpty();
        if (m_isWantedGone)
            return;
        m_rows.table.addHeading(Tr::tr("Asked for"));
        const auto listed = std::ranges::find(m_errors.groups, problem.error.key,
                                              [](const ErrorGroup &group) { return group.example.key; });
        Summary lines{splitTestName(problem.test).second, splitTestName(problem.test).first};
        if (problem.test.isEmpty())
            lines = listed == m_errors.groups.end() ? Summary{Tr::tr("An error from outside this list")}
                                                    : errorLines(*listed, {});
        addRow(m_question.wanted,
               {Cell::pill(problem.test.isEmpty() ? Tr::tr("Error") : Tr::tr("Test"), {Glyph::None, Tone::Quiet}),
                Cell::lines(lines)},
               problem);
    }

    void addRow(const QString &key, const QList<Cell> &cells, const Problem &problem)
    {
        m_rows.table.add(key, cells).detail = [problem](Index &index, size_t most) {
            return problemPage(index, problem, most);
        };
        if (key == m_question.wanted && m_chosen.isEmpty())
            m_chosen = key;
    }

    const Question &m_question;
    TableBuilder<ListedFinding> m_rows;
    std::vector<Found> m_findings;
    std::vector<TestSummary> m_recovered;
    ErrorList m_errors;
    QString m_chosen;
    bool m_isWantedGone = false;
};

} // namespace

QString problemGroupText(ProblemGroup group)
{
    // In the order of the enum.
    constexpr std::array words{QT_TRANSLATE_NOOP("Runboard", "Needs attention"),
                               QT_TRANSLATE_NOOP("Runboard", "Comes and goes"),
                               QT_TRANSLATE_NOOP("Runboard", "Not confirmed"),
                               QT_TRANSLATE_NOOP("Runboard", "Due later"),
                               QT_TRANSLATE_NOOP("Runboard", "Being handled"),
                               QT_TRANSLATE_NOOP("Runboard", "Over"),
                               QT_TRANSLATE_NOOP("Runboard", "Muted")};
    return Tr::tr(words.at(size_t(group)));
}

Result<Answer> problemsAnswer(Index &index, const Question &question)
{
    const ScopePtr &scope = question.scope();
    if (question.purpose == Question::Purpose::Data)
        return index.findings(scope).map([](const std::vector<Finding> &findings) {
            return Answer{.members = {{"findings", findingsValue(findings)}}};
        });
    if (question.purpose == Question::Purpose::Paper) {
        return linkedFindings(index, scope).map([&](const std::vector<ListedFinding> &findings) {
            Answer answer;
            answer.more.say(
                {{}, sentences({findingsCaveat(*scope, !findings.empty()), unjudgedText(scope->judged())})});
            answer.more.addTable({}, tableOf(findingListing(), findings), 2 * question.most);
            return answer;
        });
    }
    ProblemList list(question);
    return list.gather(index).map([&] { return std::move(list).answer(); });
}

} // namespace runboard
