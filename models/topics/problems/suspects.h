#pragma once

#include "models/topics/output/document.h"

namespace runboard {

/// "#4758 “Fuse the kernels” by ann".
QString suspectText(const Suspect &suspect);
/// That of the only one, or "one of 3 commits: …". Empty without suspects.
QString suspectsText(const Finding &finding);
/// "changes src/stats.py:3, where the error was raised". Empty without a lead.
QString reasonText(const Suspect &suspect);
/// That there may be no culprit, for the kinds of failure that often have none.
QString culpritCaveat(const Finding &finding);

Table suspectTable(const Finding &finding, const Project &project);
Members suspectMembers(const Suspect &suspect);

/// Empty where a suspect stands out, or there is only one. `reproduction` may be empty.
QString bisectCommand(const Finding &finding, const QString &reproduction);
QString bisectText();
void addBisection(Document &document, const QString &command);

} // namespace runboard
