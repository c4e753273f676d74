#pragma once

#include "models/domain/runs/run.h"
#include "models/store/texts.h"

/// A job's steps and annotations as CBOR arrays of small integers, at about ten bytes an entry.
///   step:       [number, name, status, start after the job's start, end after its own start]
///   annotation: [level, message, title, path, line]
/// Texts are ids, times are seconds, and what is absent is null.
namespace runboard::packing {

QByteArray packSteps(const Job &job, TextWriter &idOf);
/// Outcomes are left for the caller to read from the raw status.
std::vector<Step> unpackSteps(const QByteArray &bytes, const Job &job, TextReader &textOf);

QByteArray packAnnotations(const QList<Annotation> &annotations, TextWriter &idOf);
QList<Annotation> unpackAnnotations(const QByteArray &bytes, TextReader &textOf);

/// An address with its ids taken out, so that all runs, or all jobs, share one text.
QString urlPattern(QString url, const Link &link);
QString expandUrl(QString pattern, const Link &link);

} // namespace runboard::packing
