#include "models/analysis/findings/culprit.h"

#include <QRegularExpression>
#include <QSet>

#include <map>
#include <ranges>

using namespace Qt::StringLiterals;

namespace runboard {
namespace {

/// By `Lead::Kind`. A commit has the sum of its kinds.
constexpr std::array leadWeights{8, 6, 4, 4, 3, 3, 3, 2, 2, 1, 1};
constexpr int leastWeightOfEvidence = 3;
/// A commit that changes more files meets any failure by chance.
constexpr size_t mostFilesOfAFocusedCommit = 50;

using Leads = std::map<Lead::Kind, Lead>;

QString fileNameOf(const QString &path)
{
    return path.section(u'/', -1);
}

QString stemOf(const QString &path)
{
    return fileNameOf(path).section(u'.', 0, 0);
}

/// "stats" for "test_stats", "StatsTest" and "stats.spec"; empty for a name that is no test's.
QString subjectOfTest(const QString &name)
{
    static const QRegularExpression affix(
        uR"(^[Tt]est(?:_|(?=[A-Z]))|(?:[._-](?:tests?|spec|unittest)|Tests?|TestCase|IT|Spec)$)"_s);
    const QString subject = QString(name).remove(affix);
    return subject == name ? QString() : subject.toLower();
}

bool isManifest(const QString &path)
{
    static const QRegularExpression name(
        uR"(^(.*[.-]lock(\.\w+|file)?|package\.json|.*(requirements|constraints).*\.(txt|in)|pyproject\.toml|setup\.(py|cfg)|Pipfile|environment.*\.ya?ml|)"
        uR"(Cargo\.toml|go\.(mod|sum)|pom\.xml|.*\.gradle(\.kts)?|.*\.versions\.toml|Gemfile|.*\.gemspec|composer\.json|.*\.(csproj|props)|vcpkg\.json|conanfile\.\w+|Dockerfile.*)$)"_s);
    return fileNameOf(path).contains(name);
}

bool isBuildFile(const QString &path)
{
    static const QRegularExpression name(
        uR"(^(CMakeLists\.txt|.*\.cmake|(GNU)?[Mm]akefile.*|meson\.build|BUILD(\.bazel)?|configure\.ac|tox\.ini|tsconfig.*\.json)$)"_s);
    return isManifest(path) || fileNameOf(path).contains(name);
}

bool isProse(const TouchedFile &file)
{
    static const QRegularExpression name(uR"(\.(md|rst|adoc)$|(^|/)[A-Z]+(\.txt)?$)"_s);
    return file.path.contains(name);
}

/// The line that it was before the edits, or nothing if they wrote it.
std::optional<int> lineBefore(const std::vector<Edit> &edits, int line)
{
    int shift = 0;
    for (const Edit &edit : edits) {
        if (line < edit.line)
            break;
        if (line < edit.line + edit.added)
            return std::nullopt;
        shift += edit.removed - edit.added;
    }
    return line + shift;
}

class LeadFinder
{
public:
    LeadFinder(std::span<const Commit> commits, const Clues &clues)
        : m_commits(commits)
        , m_clues(clues)
        , m_leads(commits.size())
    {
        for (const Commit &commit : commits)
            std::ranges::transform(commit.files, std::back_inserter(m_paths), &TouchedFile::path);
        m_paths.removeDuplicates();
    }

    std::vector<Leads> find() &&
    {
        const JobError &error = m_clues.error;
        if (error.errorClass != ErrorClass::Infrastructure) {
            followFrames();
            followTests();
            followNamesakes();
            followMentions();
        }
        for (const QString &path : std::as_const(m_paths)) {
            if (error.errorClass == ErrorClass::Dependency && isManifest(path))
                add({Lead::Kind::Manifest, path});
            if (!error.test.isEmpty() || !error.annotation.path.isEmpty())
                continue;
            if (path == m_clues.workflowPath)
                add({Lead::Kind::Workflow, path});
            else if (error.errorClass == ErrorClass::Build && isBuildFile(path))
                add({Lead::Kind::BuildFile, path});
        }
        return std::move(m_leads);
    }

private:
    void add(const Lead &lead)
    {
        for (size_t index = 0; index < m_commits.size(); ++index) {
            if (std::ranges::count(m_commits[index].files, lead.path, &TouchedFile::path) > 0)
                m_leads[index].try_emplace(lead.kind, lead);
        }
    }

    /// For the commit that wrote the line last, as git blame finds it.
    void addForLine(const Lead &lead)
    {
        std::optional<int> line = lead.line;
        for (size_t index = m_commits.size(); index-- > 0 && line;) {
            const std::vector<TouchedFile> &files = m_commits[index].files;
            const auto file = std::ranges::find(files, lead.path, &TouchedFile::path);
            if (file == files.end())
                continue;
            if (file->edits.empty())
                return;
            line = lineBefore(file->edits, *line);
            if (!line)
                m_leads[index].try_emplace(lead.kind, lead);
        }
    }

    QString changedFileFor(const QString &path) const
    {
        return path.isEmpty() || m_paths.isEmpty() ? QString() : pathInRepository(path, {}, m_paths);
    }

    void followFrames()
    {
        const JobError &error = m_clues.error;
        if (const QString path = changedFileFor(error.annotation.path); !path.isEmpty())
            add({error.test.isEmpty() ? Lead::Kind::ErrorFile : Lead::Kind::TestFile, path});
        for (const Frame &frame : m_clues.trace.frames) {
            const QString path = changedFileFor(frame.path);
            if (path.isEmpty())
                continue;
            addForLine({&frame == m_clues.trace.frames.data() ? Lead::Kind::ErrorLine : Lead::Kind::StackLine, path,
                        frame.line});
            if (frame.path != error.annotation.path && subjectOfTest(fileNameOf(path).section(u'.', 0, -2)).isEmpty())
                add({Lead::Kind::StackFile, path});
        }
    }

    void followTests()
    {
        static const QRegularExpression part(uR"([\w-]+(\.(test|spec)\b)?)"_s);
        QStringList names = m_clues.tests;
        std::ranges::transform(m_clues.trace.frames, std::back_inserter(names),
                               [](const Frame &frame) { return fileNameOf(frame.path); });
        QSet<QString> suites;
        QSet<QString> subjects;
        for (const QRegularExpressionMatch &match : part.globalMatch(names.join(u' '))) {
            if (const QString subject = subjectOfTest(match.captured()); !subject.isEmpty()) {
                suites.insert(match.captured());
                subjects.insert(subject);
            }
        }
        for (const QString &path : std::as_const(m_paths)) {
            const auto namesIt = [&](const QString &test) { return path.contains(u'.') && test.startsWith(path); };
            if (!m_clues.tests.isEmpty()
                && (suites.contains(fileNameOf(path).section(u'.', 0, -2))
                    || std::ranges::any_of(m_clues.tests, namesIt)))
                add({Lead::Kind::TestFile, path});
            else if (subjects.contains(stemOf(path).toLower()) && !isProse({path}))
                add({Lead::Kind::TestSubject, path});
        }
    }

    /// A header and its source, or a test and the file of the same name in another folder.
    void followNamesakes()
    {
        static const QRegularExpression anywhere(u"^(index|main|mod|lib|__init__|tests?|utils?)?$"_s);
        QStringList own{m_clues.error.annotation.path};
        if (!m_clues.trace.frames.empty())
            own.append(m_clues.trace.frames.front().path);
        for (const QString &path : std::as_const(m_paths)) {
            const auto isNamesake = [&](const QString &other) {
                return stemOf(other) == stemOf(path) && changedFileFor(other) != path;
            };
            if (!stemOf(path).contains(anywhere) && !isProse({path}) && std::ranges::any_of(own, isNamesake))
                add({Lead::Kind::Namesake, path});
        }
    }

    void followMentions()
    {
        constexpr qsizetype shortestTellingName = 6;
        static const QRegularExpression word(uR"([\w-]+)"_s);
        const QString text = (m_clues.tests + m_clues.messages).join(u' ');
        QSet<QString> words;
        for (const QRegularExpressionMatch &match : word.globalMatch(text))
            words.insert(match.captured());
        for (const QString &path : std::as_const(m_paths)) {
            if (m_clues.tests.isEmpty() && path.contains(u'/') && m_clues.error.annotation.message.contains(path))
                add({Lead::Kind::ErrorFile, path});
            else if (stemOf(path).size() >= shortestTellingName && words.contains(stemOf(path)))
                add({Lead::Kind::Mention, path});
        }
    }

    std::span<const Commit> m_commits;
    const Clues &m_clues;
    QStringList m_paths;
    std::vector<Leads> m_leads;
};

int weightOf(const Leads &leads, const Commit &commit)
{
    int weight = 0;
    for (const Lead::Kind kind : std::views::keys(leads)) {
        // A mere name adds nothing to better leads, which mostly imply it.
        if (kind <= Lead::Kind::StackFile || weight == 0)
            weight += leadWeights.at(size_t(kind));
    }
    return commit.files.size() > mostFilesOfAFocusedCommit ? (weight + 1) / 2 : weight;
}

/// A merge repeats the changes of the commits that it brings.
bool repeatsOthers(const Commit &commit, const Leads &leads, std::span<const Commit> earlier)
{
    const auto hasTheFile = [&](const Commit &other) {
        return std::ranges::count(other.files, leads.begin()->second.path, &TouchedFile::path) > 0;
    };
    return commit.title.startsWith(u"Merge ") && !leads.empty() && std::ranges::any_of(earlier, hasTheFile);
}

} // namespace

std::vector<Suspect> ranked(std::vector<Suspect> suspects, std::span<const Commit> commits, const Clues &clues)
{
    const std::vector<Leads> leads = LeadFinder(commits, clues).find();
    QHash<QString, int> weights;
    for (size_t index = 0; index < commits.size(); ++index) {
        const auto suspect = std::ranges::find(suspects, commits[index].id, &Suspect::commit);
        if (leads[index].empty() && commits[index].hasAllFiles && std::ranges::all_of(commits[index].files, isProse))
            weights.insert(commits[index].id, -1);
        if (suspect == suspects.end() || leads[index].empty()
            || repeatsOthers(commits[index], leads[index], commits.first(index)))
            continue;
        suspect->lead = leads[index].begin()->second;
        weights.insert(suspect->commit, weightOf(leads[index], commits[index]));
    }
    std::ranges::stable_sort(suspects, std::greater(), [&](const Suspect &each) { return weights.value(each.commit); });
    if (suspects.empty())
        return suspects;

    const int best = weights.value(suspects.front().commit);
    const int next = suspects.size() > 1 ? weights.value(suspects[1].commit) : 0;
    const auto isCleared = [&](const Commit &commit) {
        return commit.hasAllFiles || commit.id == suspects.front().commit;
    };
    suspects.front().isLikely = best >= leastWeightOfEvidence
        && (best >= 2 * next || best - next > leastWeightOfEvidence) && clues.error.namesACause()
        && clues.error.errorClass != ErrorClass::Infrastructure && std::ranges::all_of(commits, isCleared);
    return suspects;
}

} // namespace runboard
