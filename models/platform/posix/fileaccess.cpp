#include "models/platform/fileaccess.h"

#include <QFile>

namespace runboard {

bool isOpenToOthers(const QString &path)
{
    return QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::WriteGroup | QFile::ExeGroup
                                                 | QFile::ReadOther | QFile::WriteOther | QFile::ExeOther);
}

bool isForEveryone(const QString &path)
{
    return QFile::permissions(path).testFlag(QFile::WriteOther);
}

bool closeToOthers(const QString &path)
{
    // For root, Qt reports every permission of the user as granted.
    const QFile::Permissions owners = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;
    return QFile::setPermissions(path, QFile::permissions(path) & owners);
}

} // namespace runboard
