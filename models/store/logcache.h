#pragma once

#include "models/domain/runs/run.h"

namespace runboard {

/// The logs of finished jobs, on disk. Past its size the least recently read go first.
/// Losing one costs a request, so failures here are not reported.
class LogCache
{
public:
    explicit LogCache(QString directory, qint64 maxBytes = qint64(512) << 20);

    std::optional<QByteArray> find(const Link &job) const;
    void keep(const Link &job, const QByteArray &log) const;

private:
    QString pathFor(const Link &job) const;

    QString m_directory;
    qint64 m_maxBytes;
};

} // namespace runboard
