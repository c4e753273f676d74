#pragma once

#include "models/topics/changes/changeanswer.h"
#include <cstdio>

namespace runboard {

/// What `wait` prints. On a terminal a heatmap is redrawn below the failures so far. Elsewhere each change is a line.
class WaitView
{
public:
    /// With `isJson`, only the answer goes to standard output.
    WaitView(Index &index, bool isJson);

    void show(const ChangeAnswer &answer);
    void remark(const QString &text);
    [[nodiscard]] Done finish(const ChangeAnswer &answer);

private:
    /// Unless it has been printed before.
    void printOnce(const QString &line);
    void print(const QString &text);
    void eraseHeatmap();
    void drawHeatmap(const ChangeAnswer &answer);

    Index &m_index;
    bool m_isJson;
    std::FILE *m_stream;
    bool m_isLive;
    QSet<QString> m_printed;
    QString m_progress;
    qsizetype m_heatmapLines = 0;
};

} // namespace runboard
