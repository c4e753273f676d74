#include "models/analysis/matrix/axisvocabulary.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

namespace runboard {
namespace {

QString commonKind(const QStringList &values)
{
    QHash<QString, int> counts;
    int present = 0;
    for (const QString &value : values) {
        if (!value.isEmpty()) {
            ++present;
            ++counts[axisKindOf(value)];
        }
    }
    for (const auto [kind, count] : counts.asKeyValueRange()) {
        if (!kind.isEmpty() && count * 2 > present)
            return kind;
    }
    return {};
}

} // namespace

QString axisKindOf(const QString &value)
{
    static const auto kinds = [] {
        const QString arch =
            u"x86[_-]64|x86|x64|amd64|arm64|aarch64|armv\\d\\w*|arm|i[36]86|ppc64(le)?|s390x|riscv64|win32|wasm(32)?"_s;
        const QString os =
            u"linux|ubuntu|debian|fedora|alpine|centos|rhel|rocky|windows|win|macosx?|mac|osx|darwin|freebsd|android|ios"_s;
        const std::initializer_list<std::pair<QString, QString>> table{
            {u"arch"_s, arch},
            {u"platform"_s, u"(%1)[-_](%2)"_s.arg(os, arch)},
            {u"os"_s, u"(%1)([-. ]?(\\d[\\w.-]*|latest|slim))?"_s.arg(os)},
            {u"compiler"_s,
             uR"((gcc|g\+\+|(apple)?-?clang(\+\+|-cl)?|llvm|msvc|cl|vs|xcode|icc|icpx|icx|nvhpc|mingw|gfortran)([- ]?\d[\d.]*)?)"_s},
            {u"build"_s, u"debug|release|relwithdebinfo|minsizerel"_s},
            {u"gpu"_s, uR"((cuda|nvcc|rocm|hip|cu)-?\d[\d.]*)"_s},
            {u"python"_s, uR"((python|pypy|py|cp)[- ]?\d[\d.]*t?)"_s},
            {u"runtime"_s, uR"((node|java|jdk|ruby|go|php|julia|rust)[- ]?\d[\dx.]*)"_s},
            {u"version"_s, uR"(v?\d+(\.[\dx]+)+\w*|stable|beta|nightly|lts)"_s},
        };
        std::vector<std::pair<QString, QRegularExpression>> compiled;
        for (const auto &[kind, pattern] : table)
            compiled.emplace_back(kind,
                                  QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                                                     QRegularExpression::CaseInsensitiveOption));
        return compiled;
    }();
    for (const auto &[kind, pattern] : kinds) {
        if (pattern.match(value).hasMatch())
            return kind;
    }
    return {};
}

QStringList guessAxisNames(const std::vector<QStringList> &valuesByAxis)
{
    QStringList names;
    for (const QStringList &values : valuesByAxis) {
        QString kind = commonKind(values);
        if (kind.isEmpty())
            kind = u"variant"_s;
        QString name = kind;
        for (int number = 2; names.contains(name); ++number)
            name = kind + u' ' + QString::number(number);
        names.append(name);
    }
    return names;
}

bool isUnnamedAxis(const QString &name)
{
    return name.section(u' ', 0, 0) == u"variant";
}

} // namespace runboard
