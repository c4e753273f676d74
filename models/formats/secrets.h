#pragma once

#include <QByteArray>
#include <QString>

namespace runboard {

/// Replaces what looks like a secret, by resources/rules/secrets.yml, and Runboard's own secrets with "***". Lines keep
/// their numbers, and a second pass changes nothing.
QByteArray withoutSecrets(QByteArray text);
QString withoutSecrets(const QString &text);

/// From now on this token or webhook address is masked, whatever it looks like. It holds for the whole process, as the
/// log of one project can print the token of another.
void addOwnSecret(const QByteArray &secret);

} // namespace runboard
