#pragma once

#include <QByteArray>

namespace runboard {

/// The document as UTF-8, without what tools write although XML forbids it: colour codes, control characters (raw or as
/// "&#27;"), bytes of another encoding and bare ampersands. Line numbers stay. It is for a document that did not parse.
QByteArray repairedXml(const QByteArray &bytes);

} // namespace runboard
