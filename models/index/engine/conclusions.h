#pragma once

#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

std::optional<QByteArray> storedConclusion(IndexedProject &project, const QString &workflowId, const QString &branch);
void saveConclusion(IndexedProject &project, const QString &workflowId, const QString &branch, const QByteArray &value);
void forgetConclusion(IndexedProject &project, const QString &workflowId, const QString &branch);

inline void forgetCoverage(IndexedProject &project)
{
    forgetConclusion(project, {}, {});
}

/// The one that is kept, or else the one that `conclude()` gives, which is then kept. `prepare()` is for slow work that
/// needs no lock.
template <typename Value>
Value conclusion(
    IndexedProject &project, const QString &workflowId, const QString &branch, const std::function<Value()> &conclude,
    const std::function<void()> &prepare = [] {})
{
    std::optional<QByteArray> bytes = storedConclusion(project, workflowId, branch);
    if (!bytes) {
        prepare();
        project.write([&] { saveConclusion(project, workflowId, branch, bytes.emplace(project.packed(conclude()))); });
    }
    return project.unpacked<Value>(*bytes);
}

} // namespace runboard::indexing
