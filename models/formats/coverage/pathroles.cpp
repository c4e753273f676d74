#include "models/formats/coverage/pathroles.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

namespace runboard {

bool isBesideTheProduct(const QString &path)
{
    static const QRegularExpression folder(
        uR"((?<![^/])(([^/]*[-_.])?tests?|__tests__|__mocks__|specs?|e2e|testdata|fixtures|bench(es|marks?)|docs?|)"
        uR"(examples|samples|scripts|vendor|third[-_]?party|node_modules|\.github)/)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return path.contains(folder);
}

QString productLanguageOf(const QString &path)
{
    static const QRegularExpression notMeasured(
        uR"(^(\.|test[-_.]|(conftest|setup|noxfile)\.py$)|[-_.](tests?|spec|config|conf|stories|d|gradle)\.\w+$|)"
        uR"(\.(h|hh|hpp|hxx|md|rst|txt|adoc|json|ya?ml|toml|html?)$|^[^.]*$)"_s);
    static const QRegularExpression script(u"^([cm]?[jt]sx?|vue|svelte)$"_s);
    static const QRegularExpression native(uR"(^(c|cc|cpp|cxx|c\+\+)$)"_s);
    static const QRegularExpression jvm(u"^(java|kt|scala)$"_s);
    const QString name = path.sliced(path.lastIndexOf(u'/') + 1).toCaseFolded();
    if (name.contains(notMeasured) || isBesideTheProduct(path))
        return {};
    QString extension = name.sliced(name.lastIndexOf(u'.') + 1);
    return extension.replace(script, u"js"_s).replace(native, u"c"_s).replace(jvm, u"java"_s);
}

bool startsElsewhere(const QString &path)
{
    static const QRegularExpression start(uR"(^(/|[A-Za-z]:/|\.[^/]*/|(_?build|out|target|bazel-[^/]*)/)|\.go$)"_s);
    return path.contains(start);
}

} // namespace runboard
