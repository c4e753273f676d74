#include "models/platform/autostart.h"

#include "models/domain/base/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>

namespace runboard::autostart {
namespace {

constexpr QStringView entryName = u"Runboard";

QSettings programsAtLogin()
{
    return {uR"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Run)"_s, QSettings::NativeFormat};
}

/// A path has no quotes, and a backslash is special only before the closing one.
QString quotedArgument(const QString &argument)
{
    return u'"' + argument + (argument.endsWith(u'\\') ? u"\\\""_s : u"\""_s);
}

Done saved(QSettings &programs)
{
    programs.sync();
    return programs.status() == QSettings::NoError
        ? Done()
        : failure(Error::Kind::Storage, Tr::tr("Cannot write to %1.").arg(programs.fileName()));
}

} // namespace

bool isEnabled()
{
    return programsAtLogin().contains(entryName);
}

Done enable(const QStringList &command)
{
    QStringList arguments;
    std::ranges::transform(command, std::back_inserter(arguments), quotedArgument);
    // Its twin, runboard.com, would open a console.
    arguments.first() =
        QDir::toNativeSeparators(arguments.first())
            .replace(QRegularExpression(u"\\.com(?=.$)"_s, QRegularExpression::CaseInsensitiveOption), u".exe"_s);
    QSettings programs = programsAtLogin();
    programs.setValue(entryName, arguments.join(u' '));
    return saved(programs);
}

Done disable()
{
    QSettings programs = programsAtLogin();
    programs.remove(entryName);
    return saved(programs);
}

} // namespace runboard::autostart
