#pragma once

#include <QUrl>

namespace runboard {

/// Without what copying from a chat, a shell or a file brings along.
QString unwrapped(QString text);

/// HTTPS where the text has no scheme, except on loopback.
QUrl withScheme(const QString &text);

/// A server from "host", "host:port" or a whole address.
QUrl serverFromHost(const QString &host);

} // namespace runboard
