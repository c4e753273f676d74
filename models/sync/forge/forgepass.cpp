#include "models/sync/forge/forgepass.h"

#include "models/domain/text.h"
#include "models/store/runreader.h"

namespace runboard {

bool ForgePass::load()
{
    Result<std::vector<Run>> stored = RunReader(pass.database, pass.project).runs({});
    if (!pass.check(stored) || !pass.check(store::refresh(pass.database, pass.project, data)))
        return false;
    runs = std::move(*stored);
    return true;
}

bool ForgePass::mayAsk(const std::string &part) const
{
    const auto found = data.marks.refusals.find(part);
    if (pass.isHalted() || found == data.marks.refusals.end())
        return !pass.isHalted();
    const ForgeMarks::Refusal &refusal = found->second;
    return refusal.credential != pass.project.marks.credential || pass.now - refusal.when > 24h
        || (thorough && !refusal.message.isEmpty());
}

void ForgePass::noteFailure(const std::string &part, const QString &subject, const Error &error)
{
    if (!error.isFinal())
        return pass.note(error, subject);
    const QString message = Tr::tr("Could not fetch %1: %2").arg(subject, printable(error.message));
    data.marks.refusals[part] = {error.kind == Error::Kind::Forbidden ? message : QString(),
                                 pass.project.marks.credential, pass.now};
}

void ForgePass::saveMarks()
{
    save(std::vector{data.marks});
}

} // namespace runboard
