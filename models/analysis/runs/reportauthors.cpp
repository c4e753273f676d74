#include "models/analysis/runs/reportauthors.h"

#include "models/analysis/errors/testnames.h"
#include "models/domain/base/text.h"

#include <QRegularExpression>
#include <ranges>

namespace runboard {

namespace {

const QRegularExpression &attemptInName()
{
    static const QRegularExpression attempt(uR"(attempt[-_. ]?(\d+))"_s, QRegularExpression::CaseInsensitiveOption);
    return attempt;
}

/// "gcc14" and "gcc-14" have the same.
QStringList tellingWords(const QString &name)
{
    static const QRegularExpression word(uR"(\p{L}+\+*|\p{N}+)"_s);
    static const QStringList generic{u"test"_s, u"tests"_s, u"run"_s, u"ci"_s};
    QStringList words;
    for (const QRegularExpressionMatch &match : word.globalMatch(name.toLower().remove(attemptInName()))) {
        if (!generic.contains(match.capturedView()))
            words.append(match.captured());
    }
    return words;
}

qsizetype wordsInOneOrder(const QStringList &left, const QStringList &right)
{
    QList<qsizetype> lengths(right.size() + 1);
    for (const QString &word : left) {
        for (qsizetype index = 0, diagonal = 0; index < right.size(); ++index)
            diagonal = std::exchange(
                lengths[index + 1], word == right[index] ? diagonal + 1 : std::max(lengths[index], lengths[index + 1]));
    }
    return lengths.last();
}

bool hasFailure(const StoredReport &report)
{
    return std::ranges::any_of(report.troubles, &TestCase::failed);
}

/// The executions of one name.
struct NamedJob
{
    QStringList words;
    QStringList sortedWords;
    std::vector<const Execution *> attempts;

    bool wentWrong() const { return std::ranges::any_of(attempts, &Execution::wentWrong); }
};

class AuthorFinder
{
public:
    explicit AuthorFinder(const ExplainedRun &run)
        : m_run(run)
    {
        for (const Execution &job : run.executions) {
            if (job.outcome == Outcome::Skipped || !job.job.started)
                continue;
            if (!m_byName.contains(job.job.name))
                addName(job.job.name);
            m_jobs[m_byName.value(job.job.name)].attempts.push_back(&job);
        }
        for (const StoredReport &report : run.run.testReports)
            m_namesakes[{report.origin.name, report.origin.path}].append(report.id);
    }

    const Execution *authorOf(const StoredReport &report) const
    {
        const ReportOrigin &origin = report.origin;
        if (const Execution *stated = origin.job ? m_run.find(*origin.job) : nullptr)
            return stated;
        // GitLab gives all shards of a `parallel` job one report.
        if (const std::vector<const Execution *> failed = failedShardsOf(m_run, report); !failed.empty())
            return failed.size() == 1 ? attemptOf(m_jobs[m_byName.value(failed.front()->job.name)], report) : nullptr;
        const NamedJob *job =
            m_byName.contains(origin.name) ? &m_jobs[m_byName.value(origin.name)] : bestFor(origin.name, report);
        if (!job)
            job = bestFor(origin.name + u' ' + origin.path, report);
        if (!job)
            job = whoseLogAgrees(report);
        return job ? attemptOf(*job, report) : nullptr;
    }

private:
    void addName(const QString &name)
    {
        m_byName.insert(name, m_jobs.size());
        NamedJob job{tellingWords(name)};
        job.sortedWords = job.words;
        job.sortedWords.sort();
        for (const QString &word : QSet(job.words.cbegin(), job.words.cend()))
            m_byWord[word].emplace_back(m_jobs.size(), job.words.count(word));
        m_jobs.push_back(std::move(job));
    }

    const NamedJob *bestFor(const QString &place, const StoredReport &report) const
    {
        const QStringList words = tellingWords(place);
        std::vector<qsizetype> letters(m_jobs.size());
        for (const QString &word : QSet(words.begin(), words.end())) {
            const qsizetype count = words.count(word);
            for (const auto &[job, own] : m_byWord.value(word))
                letters[job] += std::min(count, own) * word.size();
        }
        const qsizetype most = m_jobs.empty() ? 0 : std::ranges::max(letters);

        std::vector<const NamedJob *> best;
        for (qsizetype longest = 0; const NamedJob &job : m_jobs) {
            const qsizetype length =
                letters[size_t(&job - m_jobs.data())] == most ? wordsInOneOrder(job.words, words) : -1;
            if (length > longest)
                best.clear();
            longest = std::max(longest, length);
            if (length == longest)
                best.push_back(&job);
        }
        if (best.empty())
            return nullptr;

        // Of "linux" and "linux, asan", a name with "linux" alone means the first.
        const NamedJob *plainest = std::ranges::min(best, {}, [](const NamedJob *job) { return job->words.size(); });
        const auto saysMore = [&](const NamedJob *job) {
            return job == plainest
                || (job->words.size() > plainest->words.size()
                    && std::ranges::includes(job->sortedWords, plainest->sortedWords));
        };
        const auto isNumber = [](const QString &word) { return word.front().isDigit(); };
        const bool sharesAWord = std::ranges::any_of(
            plainest->words, [&](const QString &word) { return !isNumber(word) && words.contains(word); });
        const bool lacksANumber = std::ranges::any_of(
            plainest->words, [&](const QString &word) { return isNumber(word) && !words.contains(word); });
        const bool isDoubtful = m_jobs.size() > 1 && !sharesAWord
            && (lacksANumber || (most == 0 && hasFailure(report) && !plainest->wentWrong()));
        return std::ranges::all_of(best, saysMore) && !isDoubtful ? plainest : nullptr;
    }

    const NamedJob *whoseLogAgrees(const StoredReport &report) const
    {
        const auto failed = std::ranges::find_if(report.troubles, &TestCase::failed);
        if (failed == report.troubles.end())
            return nullptr;
        const QString key = testKey(failed->name);
        const auto namesIt = [&](const Execution *job) {
            return std::ranges::any_of(job->failedTests,
                                       [&](const QString &test) { return areKeysOfOneTest(testKey(test), key); });
        };
        const auto agrees = [&](const NamedJob &job) { return std::ranges::any_of(job.attempts, namesIt); };
        const auto first = std::ranges::find_if(m_jobs, agrees);
        return first != m_jobs.end() && std::none_of(first + 1, m_jobs.end(), agrees) ? &*first : nullptr;
    }

    const Execution *attemptOf(const NamedJob &job, const StoredReport &report) const
    {
        const ReportOrigin &origin = report.origin;
        const int stated = origin.attempt > 0 ? origin.attempt : attemptInName().match(origin.name).captured(1).toInt();
        if (const auto found =
                std::ranges::find_if(job.attempts, [stated](const Execution *each) { return each->isIn(stated); });
            found != job.attempts.end())
            return *found;
        if (const QList<qint64> namesakes = m_namesakes.value({origin.name, origin.path});
            namesakes.size() == std::ssize(job.attempts))
            return job.attempts[size_t(namesakes.indexOf(report.id))];
        for (const Execution *each : std::views::reverse(job.attempts)) {
            if (each->job.started < origin.created)
                return each;
        }
        const auto failed = std::ranges::find_if(job.attempts, &Execution::wentWrong);
        return hasFailure(report) && failed != job.attempts.end() ? *failed : job.attempts.back();
    }

    const ExplainedRun &m_run;
    std::vector<NamedJob> m_jobs;
    QHash<QString, size_t> m_byName;
    /// The jobs that have a word, and how often.
    QHash<QString, QList<std::pair<size_t, qsizetype>>> m_byWord;
    QHash<std::pair<QString, QString>, QList<qint64>> m_namesakes;
};

} // namespace

std::vector<std::optional<JobId>> authorsOfReports(const ExplainedRun &run)
{
    std::vector<std::optional<JobId>> authors;
    if (run.run.testReports.empty())
        return authors;
    const AuthorFinder finder(run);
    for (const StoredReport &report : run.run.testReports) {
        const Execution *author = finder.authorOf(report);
        authors.push_back(author ? std::optional(author->job.id) : std::nullopt);
    }
    return authors;
}

std::vector<const Execution *> failedShardsOf(const ExplainedRun &run, const StoredReport &report)
{
    static const QRegularExpression shardSuffix(uR"(\A(:? \d+/\d+|: \[.*\])\z)"_s);
    std::vector<const Execution *> shards;
    if (!report.origin.artifactId.isEmpty() || !hasFailure(report))
        return shards;
    for (const Execution *job : run.jobsOf(report.origin.attempt > 0 ? report.origin.attempt : run.shownAttempt)) {
        const QString &name = job->job.name;
        if (job->wentWrong() && job->job.started && name.startsWith(report.origin.name)
            && name.sliced(report.origin.name.size()).contains(shardSuffix))
            shards.push_back(job);
    }
    return shards;
}

} // namespace runboard
