#include "app/cli/console.h"

#include "models/domain/base/text.h"
#include "models/domain/base/wholefile.h"

#include "models/platform/terminal.h"
#include <QTextStream>
#include <mutex>

namespace runboard::console {

namespace {

constexpr int barWidth = 20;

/// A sync reports from its own threads.
std::mutex progressMutex;
bool isBarShown = false;

void toStandardError(const QString &text)
{
    std::fputs(text.toUtf8().constData(), stderr);
}

} // namespace

void showProgress(const QString &text, std::optional<double> share)
{
    static QString lastText;
    const std::scoped_lock lock(progressMutex);
    if (!isTerminal(stderr) || qEnvironmentVariable("TERM") == u"dumb") {
        if (std::exchange(lastText, text) != text)
            toStandardError(printable(text) + u'\n');
        return;
    }

    const int filled = std::clamp(int(share.value_or(0) * barWidth), 0, barWidth);
    // A line that wraps could not be written over.
    toStandardError(
        u"\r\x1b[K"_s
        + shortened(u"[%1%2] %3"_s.arg(QString(filled, u'#'), QString(barWidth - filled, u'.'), printable(text)),
                    std::max(2, terminalWidth(stderr) - 1)));
    isBarShown = true;
}

void clearProgress()
{
    const std::scoped_lock lock(progressMutex);
    if (std::exchange(isBarShown, false))
        toStandardError(u"\r\x1b[K"_s);
}

Done write(const QByteArray &bytes, const QString &path)
{
    clearProgress();
    return writeWholeFile(bytes, path);
}

void say(const QString &message)
{
    clearProgress();
    toStandardError(printable(message) + u'\n');
}

bool canAsk()
{
    return isTerminal(stdin);
}

bool confirm(const QString &question)
{
    toStandardError(Tr::tr("%1 [y/N] ").arg(printable(question)));
    const QString answer = QTextStream(stdin).readLine().trimmed().toLower();
    return answer == u"y" || answer == u"yes";
}

ExitStatus statusOf(const Error &error)
{
    const bool mayPass = error.isTransient() || error.kind == Error::Kind::Offline
        || error.kind == Error::Kind::OtherHostOffline || error.kind == Error::Kind::RateLimited
        || error.kind == Error::Kind::Busy;
    return mayPass ? ExitStatus::Incomplete : ExitStatus::BadInput;
}

ExitStatus fail(const Error &error)
{
    say(u"runboard: "_s + error.message);
    return statusOf(error);
}

ExitStatus finish(const Done &done)
{
    return done ? ExitStatus::Done : fail(done.error());
}

} // namespace runboard::console
