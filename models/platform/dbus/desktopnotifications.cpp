#include "models/platform/desktopnotifications.h"

#include "models/domain/base/text.h"
#include "models/platform/dbus/sessionbus.h"

#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>

namespace runboard {
namespace {

constexpr size_t mostClickableNotices = 200;

QDBusMessage notificationCall(const QString &method)
{
    const QString service = u"org.freedesktop.Notifications"_s;
    return QDBusMessage::createMethodCall(service, u"/org/freedesktop/Notifications"_s, service, method);
}

template <typename Value, typename Receive>
void callOnBus(const QDBusMessage &message, QObject *context, const Receive &receive)
{
    auto *call = new QDBusPendingCallWatcher(QDBusConnection::sessionBus().asyncCall(message), context);
    QObject::connect(call, &QDBusPendingCallWatcher::finished, context, [call, receive] {
        const QDBusPendingReply<Value> reply = *call;
        receive(reply.isValid() ? std::optional(reply.value()) : std::nullopt);
        call->deleteLater();
    });
}

} // namespace

class BusNotifications : public DesktopNotifications
{
    Q_OBJECT

public:
    BusNotifications();

    void show(const Notice &notice) override;

private slots:
    void onAction(uint id, const QString &action);

private:
    void send(const Notice &notice, bool readsMarkup);

    /// By the service's id. They stay after they close, as some desktops keep them clickable in a history.
    std::map<uint, Notice> m_shown;
};

std::unique_ptr<DesktopNotifications> DesktopNotifications::create()
{
    return std::make_unique<BusNotifications>();
}

BusNotifications::BusNotifications()
{
    if (const QDBusMessage where = notificationCall(u"ActionInvoked"_s); hasSessionBus())
        QDBusConnection::sessionBus().connect(where.service(), where.path(), where.interface(), where.member(), this,
                                              SLOT(onAction(uint, QString)));
}

void BusNotifications::show(const Notice &notice)
{
    if (!hasSessionBus()) {
        emit undelivered(notice);
        return;
    }
    // Asked each time, as the service may have started, or been replaced, since.
    callOnBus<QStringList>(notificationCall(u"GetCapabilities"_s), this,
                           [this, notice](const std::optional<QStringList> &abilities) {
                               if (abilities)
                                   send(notice, abilities->contains(u"body-markup"));
                               else
                                   emit undelivered(notice);
                           });
}

void BusNotifications::send(const Notice &notice, bool readsMarkup)
{
    const QString icon = isFailure(notice.outcome) ? u"dialog-error"_s
        : notice.outcome == Outcome::Allowed       ? u"dialog-warning"_s
                                                   : u"dialog-information"_s;
    QDBusMessage message = notificationCall(u"Notify"_s);
    // A summary is never markup.
    message << u"Runboard"_s << 0U << icon << notice.title << (readsMarkup ? notice.body.toHtmlEscaped() : notice.body)
            << QStringList{u"default"_s, Tr::tr("Open")} << QVariantMap{{u"desktop-entry"_s, u"runboard"_s}} << -1;
    callOnBus<uint>(message, this, [this, notice](std::optional<uint> id) {
        if (id)
            m_shown[*id] = notice;
        else
            emit undelivered(notice);
        if (m_shown.size() > mostClickableNotices)
            m_shown.erase(m_shown.begin());
    });
}

void BusNotifications::onAction(uint id, const QString & /*action*/)
{
    if (const auto shown = m_shown.find(id); shown != m_shown.end())
        emit clicked(Notice(shown->second));
}

} // namespace runboard

#include "desktopnotifications.moc"
