#pragma once

#include <QLockFile>

namespace runboard {

/// A lock between processes that does not outlive its holder.
class ProcessLock : public QLockFile
{
public:
    explicit ProcessLock(const QString &path)
        : QLockFile(path)
    {
        // Only age frees a lock whose holder died before it wrote its id, or ran under another host name.
        // Age takes none from a living holder, because Qt also needs the system's lock on the file to remove it.
        constexpr int staleAfterMilliseconds = 1000;
        setStaleLockTime(staleAfterMilliseconds);
    }
};

} // namespace runboard
