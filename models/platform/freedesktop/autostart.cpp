#include "models/platform/autostart.h"

#include "models/domain/base/text.h"
#include "models/domain/base/wholefile.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace runboard::autostart {
namespace {

QString entryPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + u"/autostart/runboard.desktop"_s;
}

/// The Desktop Entry Specification escapes twice: once for the command line, and once for the file.
QString execArgument(QString argument)
{
    static const QRegularExpression special(uR"(([\x22`$\\]))"_s);
    argument.replace(special, u"\\\\1"_s).replace(u'\\', u"\\\\"_s).replace(u'\n', u"\\n"_s).replace(u'%', u"%%"_s);
    return u'"' + argument + u'"';
}

} // namespace

bool isEnabled()
{
    // Desktops' own settings switch an entry off by hiding it.
    return QFile::exists(entryPath())
        && !QSettings(entryPath(), QSettings::IniFormat).value("Desktop Entry/Hidden").toBool();
}

Done enable(const QStringList &command)
{
    QStringList arguments;
    std::ranges::transform(command, std::back_inserter(arguments), execArgument);
    QDir().mkpath(QFileInfo(entryPath()).path());
    return writeWholeFile(
        u"[Desktop Entry]\nType=Application\nName=Runboard\nIcon=runboard\nExec=%1\n"_s.arg(arguments.join(u' '))
            .toUtf8(),
        entryPath());
}

Done disable()
{
    if (QFile entry(entryPath()); entry.exists() && !entry.remove())
        return failure(Error::Kind::Storage,
                       Tr::tr("Cannot remove %1 (%2).").arg(entry.fileName(), entry.errorString()));
    return {};
}

} // namespace runboard::autostart
