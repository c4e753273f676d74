#pragma once

#include "tests/support/sandbox.h"

namespace runboard::test {

/// One section of LCOV. `lines` has a character for each: h(it), m(issed), p(artial), or a space for untracked.
QByteArray lcov(const QByteArray &path, const QByteArray &lines);
/// "a.c: hm p; b.c: h", in the same characters.
QString pictureOf(const CoverageReport &report);

/// Gives a run of the fake server an artifact with these contents.
void upload(Sandbox &box, qint64 runNumber, const QString &name, const QByteArray &contents, qint64 listedSize = 100);

/// main has two legs that together cover 4 of 5 lines. Pull request 5 replaces line 2, and loses line 4.
struct CoveredProject : Sandbox
{
    CoveredProject();
};

} // namespace runboard::test
