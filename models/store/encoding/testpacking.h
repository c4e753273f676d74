#pragma once

#include "models/domain/runs/testreport.h"

#include <span>

namespace runboard::packing {

/// Ascending ids from `test_names`, as differences, each in groups of seven bits with the lowest first.
QByteArray packTestList(std::span<const qint64> ids);
std::vector<qint64> unpackTestList(const QByteArray &bytes);

/// A byte for each test of a list, by qCompress: 0 for none, 1 for no time, and from 2 for 1 ms in steps of 7%.
QByteArray packDurations(std::span<const std::optional<Milliseconds>> durations);
std::vector<std::optional<Milliseconds>> unpackDurations(const QByteArray &bytes);

/// A CBOR array of [name, state, message, whether it is listed as passed later], by qCompress.
QByteArray packTroubles(std::span<const TestCase> tests);
std::vector<TestCase> unpackTroubles(const QByteArray &bytes);

} // namespace runboard::packing
