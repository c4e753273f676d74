#pragma once

#include "models/domain/runs/run.h"

/// The files behind the sample's runs.
namespace runboard::sample {

QString workflowFile(const QString &path);
QByteArray log(const Run &run, const Job &job);

} // namespace runboard::sample
