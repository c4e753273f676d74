#include "models/analysis/findings/culprit.h"

#include <QRegularExpression>
#include <QSet>

#include "models/analysis/errors/testnames.h"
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

/// The usual extension of the languages that are built together with its own.
QString languageOf(const QString &path)
{
    static const QList<QStringList> families{
        u"c h cc cpp cxx hpp cu"_s.split(u' '), u"java kt scala groovy"_s.split(u' '),
        u"js jsx ts tsx mjs cjs vue"_s.split(u' '), u"py pyx"_s.split(u' '), u"ex exs"_s.split(u' ')};
    const QString extension = fileNameOf(path).section(u'.', 1).section(u'.', -1);
    const auto family =
        std::ranges::find_if(families, [&](const QStringList &each) { return each.contains(extension); });
    return family == families.end() ? extension : family->first();
}

/// Many projects have lists for both Node.js and something else.
bool isManifestOf(const QString &text, const QString &path)
{
    static const QRegularExpression ofNode(u"^(package|yarn|pnpm|bun)[.-]"_s);
    static const QRegularExpression aboutNode(uR"(npm|yarn|node|\bbun\b|YN00|find module|resolve \x22)"_s,
                                              QRegularExpression::CaseInsensitiveOption);
    return isManifest(path) && fileNameOf(path).contains(ofNode) == text.contains(aboutNode);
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
            if (error.errorClass == ErrorClass::Dependency && isManifestOf(m_clues.messages.join(u' '), path))
                add({Lead::Kind::Manifest, path});
            if (!error.test.isEmpty() || !error.annotation.path.isEmpty())
                continue;
            if (path == m_clues.workflowPath && error.errorClass != ErrorClass::Build)
                add({Lead::Kind::Workflow, path});
            else if (error.errorClass == ErrorClass::Build && (isBuildFile(path) || path == m_clues.workflowPath))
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
            if (file == files.end() && m_commits[index].hasAllFiles)
                continue;
            if (file == files.end() || file->edits.empty())
                return;
            line = lineBefore(file->edits, *line);
            if (!line)
                m_leads[index].try_emplace(lead.kind, lead);
        }
    }

    /// Empty unless the log's path can only be that file. A tool that ran in a subfolder leaves that open.
    QString changedFileFor(const QString &path) const
    {
        QString changed = path.isEmpty() || m_paths.isEmpty() ? QString() : pathInRepository(path, {}, m_paths);
        const QString own = pathInRepository(path, {}, {});
        const QString package = m_clues.error.test.section(packageSeparator.toString(), 0, -2);
        const bool isInItsPackage = changed.endsWith(u'/' + own)
            && (languageOf(own) == u"java" ? own.contains(u'/')
                                           : package.endsWith(u'/' + changed.section(u'/', 0, -2)));
        return own.isEmpty() || own == changed || isInItsPackage ? changed : QString();
    }

    void followFrames()
    {
        const JobError &error = m_clues.error;
        if (const QString path = changedFileFor(error.annotation.path); !path.isEmpty())
            add({error.test.isEmpty() ? Lead::Kind::ErrorFile : Lead::Kind::TestFile, path});
        for (const Frame &frame : m_clues.trace) {
            const QString path = changedFileFor(frame.path);
            if (path.isEmpty())
                continue;
            addForLine(
                {&frame == m_clues.trace.data() ? Lead::Kind::ErrorLine : Lead::Kind::StackLine, path, frame.line});
            if (frame.path == error.annotation.path)
                continue;
            const bool isOfATest =
                !error.test.isEmpty() && !subjectOfTest(fileNameOf(path).section(u'.', 0, -2)).isEmpty();
            add({isOfATest ? Lead::Kind::TestFile : Lead::Kind::StackFile, path});
        }
    }

    void followTests()
    {
        static const QRegularExpression part(uR"([\w-]+(\.(test|spec)\b)?)"_s);
        QStringList files;
        std::ranges::transform(m_clues.trace, std::back_inserter(files), &Frame::path);
        QStringList names;
        for (const QString &test : m_clues.tests) {
            const QString file = fileOfTest(test);
            (file != test && file.contains(u'.') ? files : names).append(file);
            if (const QString path = file == test ? QString() : changedFileFor(file); !path.isEmpty())
                add({Lead::Kind::TestFile, path});
        }
        QSet<QString> suites;
        QSet<QString> subjects;
        QSet<QString> languages;
        for (const QRegularExpressionMatch &match : part.globalMatch(names.join(u' ')))
            suites.insert(match.captured());
        for (const QString &file : std::as_const(files)) {
            names.append(fileNameOf(file));
            languages.insert(languageOf(file));
        }
        for (const QRegularExpressionMatch &match : part.globalMatch((names + m_clues.tests).join(u' ')))
            subjects.insert(subjectOfTest(match.captured()));

        for (const QString &path : std::as_const(m_paths)) {
            if (isProse({path}) || stemOf(path).isEmpty()
                || (!languages.isEmpty() && !languages.contains(languageOf(path))))
                continue;
            if (suites.contains(stemOf(path)) && !subjectOfTest(stemOf(path)).isEmpty())
                add({Lead::Kind::TestFile, path});
            else if (subjects.contains(stemOf(path).toLower()))
                add({Lead::Kind::TestSubject, path});
        }
    }

    /// A header and its source, or a test and the file of the same name in another folder.
    void followNamesakes()
    {
        static const QRegularExpression anywhere(u"^(index|main|mod|lib|__init__|tests?|utils?)?$"_s);
        QStringList own{m_clues.error.annotation.path, fileOfTest(m_clues.error.test)};
        if (!m_clues.trace.empty())
            own.append(m_clues.trace.front().path);
        for (const QString &path : std::as_const(m_paths)) {
            const auto isNamesake = [&](const QString &other) {
                return stemOf(other) == stemOf(path) && languageOf(other) == languageOf(path)
                    && changedFileFor(other) != path;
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
        static const QRegularExpression file(uR"([\w./@+~-]*/[\w.@+-]*\w)"_s);
        QSet<QString> named;
        for (const QRegularExpressionMatch &match : file.globalMatch(m_clues.error.annotation.message))
            named.insert(changedFileFor(match.captured()));
        QSet<QString> words;
        for (const QRegularExpressionMatch &match : word.globalMatch(text))
            words.insert(match.captured());
        for (const QString &path : std::as_const(m_paths)) {
            if (m_clues.tests.isEmpty() && named.contains(path))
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
        && (best > 2 * next || best - next > leastWeightOfEvidence) && clues.error.namesACause()
        && clues.error.errorClass != ErrorClass::Infrastructure && std::ranges::all_of(commits, isCleared);
    return suspects;
}

} // namespace runboard
