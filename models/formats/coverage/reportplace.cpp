#include "models/formats/coverage/reportplace.h"

#include "models/domain/base/text.h"
#include "models/formats/coverage/reportedpath.h"

#include <QDir>
#include <QRegularExpression>

namespace runboard {
namespace {

/// Whether a word of a name is about reports, or about one of several ways to run the same code.
bool isLegWord(const QString &word)
{
    static const QRegularExpression known(
        u"^((code)?cov(erage)?(report)?|cover(profile)?|lcov|cobertura|jacoco(test)?(report)?|clover|gcovr?|kover|nyc|"
        u"istanbul|reports?|results?|artifacts?|data|xml|info|out(put)?|txt|zip|tar|t?gz|build|target|site|tmp|temp|"
        u"merged|combined|aggregate|all|final|raw|ci|profile|"
        u"linux|ubuntu|debian|alpine|fedora|centos|rhel|unix|posix|(free|open|net)?bsd|win(dows)?|mac(os)?|osx|darwin|"
        u"android|ios|wasm|latest|x|amd|arm|aarch|i|gnu|musl|cpu|gpu|cuda|"
        u"gcc|clang|llvm|msvc|mingw|py(thon)?|pypy|cp|node(js)?|deno|bun|j[dr][ke]|java|go|ruby|php|(dot)?net|rust|"
        u"stable|beta|nightly|debug|release|[amt]san|chrom(e|ium)|firefox|webkit|safari|edge|headless|"
        u"postgres(ql)?|mysql|mariadb|sqlite|"
        u"(unit|integration)?(tests?|testresults)?|it|e2e|functional|system|smoke|acceptance|regression|fast|slow|"
        u"jest|vitest|pytest|mocha|karma|cypress|playwright|shard|part|chunk|group|split|leg|job|run|attempt|of|v"
        u")[0-9]*$"_s);
    return word.contains(known);
}

/// What is left of a name without those words and their numbers: "shop" of "coverage-shop-python-3.12".
QString moduleInName(const QString &name)
{
    static const QRegularExpression hash(uR"(\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{7,}\b)"_s);
    static const QRegularExpression separator(uR"([^\p{L}\p{N}]+)"_s);
    QStringList words;
    bool followsModule = false;
    for (const QString &word : name.toCaseFolded().remove(hash).split(separator, Qt::SkipEmptyParts)) {
        if (!word.front().isDigit() || !isLegWord(word))
            followsModule = !isLegWord(word);
        if (followsModule)
            words.append(word);
    }
    return words.join(u'-');
}

QStringList modulesOfPlace(const QString &place, const QString &leg)
{
    constexpr qsizetype mostNames = 8;
    constexpr qsizetype longestName = 100;
    QStringList folders = place.split(u'/');
    const QString file = folders.takeLast();
    QStringList modules;
    const auto add = [&](const QString &name) {
        if (const QString module = moduleInName(name.right(longestName)); !module.isEmpty())
            modules.append(module);
    };
    std::ranges::for_each(folders.last(std::min(folders.size(), mostNames)), add);
    const bool isInFolder = !modules.isEmpty();
    add(leg);
    add(file);
    if (!isInFolder && !modules.isEmpty())
        modules.append(ReportedPath::unsure.toString());
    return modules;
}

/// Whether the paths name their module themselves, as those do that start at the repository.
bool namesItsModule(const CoverageReport &report, const QStringList &modules, const QString &packageFolder)
{
    const auto isNamed = [&](const auto &file) {
        const QString path = ReportedPath::fromKey(file.first).path.toCaseFolded();
        const auto isFolder = [&](const QString &module) {
            return QDir::isAbsolutePath(path) ? path.contains(u'/' + module + u'/') : path.startsWith(module + u'/');
        };
        // Go's are import paths.
        return path.endsWith(u".go") || std::ranges::any_of(modules, isFolder)
            || (!packageFolder.isEmpty() && path.startsWith(packageFolder, Qt::CaseInsensitive));
    };
    return 2 * std::ranges::count_if(report, isNamed) > std::ssize(report);
}

} // namespace

CoverageReport withinModule(CoverageReport report, const QString &place, const QString &leg)
{
    static const QRegularExpression package(uR"((?<![^/])(packages|apps|libs|modules|services)/[^/]{1,100}/)"_s);
    static const QRegularExpression rooted(uR"(^(/|[A-Za-z]:|\.\.))"_s);
    const QString folder = package.match(place).captured();
    const QStringList modules = modulesOfPlace(place, leg);
    if (namesItsModule(report, modules, folder))
        return report;
    CoverageReport moved;
    for (auto &[key, lines] : report) {
        ReportedPath file = ReportedPath::fromKey(key);
        if (!file.path.contains(rooted) && !file.path.contains(folder) && file.modules.isEmpty())
            file.path.prepend(folder);
        file.modules = modules + file.modules;
        CoveredLines &merged = moved[file.key()];
        merged.insert(merged.end(), lines.begin(), lines.end());
        mergeRepeats(merged);
    }
    return moved;
}

} // namespace runboard
