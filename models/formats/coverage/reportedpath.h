#pragma once

#include <QStringList>

namespace runboard {

/// With forward slashes, without "./", and without the folder that a CI runner checks the project out to or that Python
/// installs packages in.
QString normalCoveragePath(QString path);

/// A file's name in a report. Its path may start at a module, whose place in the repository is not known.
struct ReportedPath
{
    /// What tells the module from others: a JaCoCo group, Cobertura's sources, or the report's place in an archive.
    /// Each may be the name of a folder above the file.
    QStringList modules;
    QString path;

    /// Among the modules, it says that they come from the name of a file or an artifact, which is as often a leg's.
    static constexpr QStringView unsure = u"?";

    static ReportedPath fromKey(const QString &key);
    /// As a `CoverageReport` and the store hold it: "shop|web/**/src/a.js", or the path alone.
    QString key() const;
};

/// The last folder that names something: "shop" for "/ci/shop/src/main/java".
QString moduleNameOf(const QString &folder);

} // namespace runboard
