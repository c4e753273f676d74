#include "models/formats/coverage/reportedpath.h"

#include "models/domain/base/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace runboard {
namespace {

constexpr QStringView moduleGap = u"/**/";

} // namespace

QString normalCoveragePath(QString path)
{
    static const QRegularExpression root(
        uR"(^(?:(?:.*/)?(?:site|dist)-packages(?:/[^/]+\.egg)?|(?:.*?/_?work|/__w|[A-Za-z]:/a)/([^/]+)/\1|/github/workspace)/)"_s);
    path = path.replace(u'\\', u'/').trimmed();
    if (path.startsWith(u"file://"))
        path = QUrl(path).path();
    return QDir::cleanPath(path).remove(root);
}

ReportedPath ReportedPath::fromKey(const QString &key)
{
    const qsizetype gap = key.indexOf(moduleGap);
    if (gap < 0)
        return {{}, key};
    return {key.first(gap).split(u'|'), key.sliced(gap + moduleGap.size())};
}

QString ReportedPath::key() const
{
    return modules.isEmpty() ? path : modules.join(u'|').append(moduleGap).append(path);
}

QString moduleNameOf(const QString &folder)
{
    constexpr qsizetype longestName = 100;
    static const QRegularExpression layout(u"^(src|main|java|kotlin|scala|lib|sources?|v[0-9]+)$"_s);
    const QStringList names = QString(folder).replace(u'\\', u'/').toCaseFolded().split(u'/', Qt::SkipEmptyParts);
    const auto named =
        std::find_if(names.rbegin(), names.rend(), [](const QString &name) { return !name.contains(layout); });
    return (named == names.rend() ? names.value(names.size() - 1) : *named).right(longestName);
}

} // namespace runboard
