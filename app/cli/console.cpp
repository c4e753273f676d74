#include "app/cli/console.h"

#include "models/domain/text.h"
#include "models/domain/wholefile.h"

#include <QTextStream>
#include <unistd.h>

namespace runboard::console {

Done write(const QByteArray &bytes, const QString &path)
{
    return writeWholeFile(bytes, path);
}

void say(const QString &message)
{
    std::fputs((printable(message) + u'\n').toUtf8().constData(), stderr);
}

bool canAsk()
{
    return isatty(STDIN_FILENO) != 0;
}

bool confirm(const QString &question)
{
    std::fputs(Tr::tr("%1 [y/N] ").arg(printable(question)).toUtf8().constData(), stderr);
    const QString answer = QTextStream(stdin).readLine().trimmed().toLower();
    return answer == u"y" || answer == u"yes";
}

ExitStatus fail(const Error &error)
{
    say(u"runboard: "_s + error.message);
    const bool mayPass = error.isTransient() || error.kind == Error::Kind::Offline
        || error.kind == Error::Kind::OtherHostOffline || error.kind == Error::Kind::RateLimited
        || error.kind == Error::Kind::Busy;
    return mayPass ? ExitStatus::Incomplete : ExitStatus::BadInput;
}

ExitStatus finish(const Done &done)
{
    return done ? ExitStatus::Done : fail(done.error());
}

} // namespace runboard::console
