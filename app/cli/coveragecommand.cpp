#include "app/cli/coveragecommand.h"

#include "app/cli/console.h"
#include "models/domain/base/text.h"
#include "models/formats/coverage/coveragefiles.h"
#include "views/reports/coveragereport.h"

namespace runboard {

ExitStatus runCoverageCommand(const Options &options)
{
    const Result<CoverageComparison> comparison = compareCoverageFiles({options.base, {options.subject}, options.diff});
    if (const Done written = comparison.and_then([&](const CoverageComparison &found) {
            return console::write(coverageReport(found, options.format), options.output);
        });
        !written)
        return console::fail(written.error());

    const CoverageDiff &totals = comparison->totals;
    if (options.format == u"json" || !options.output.isEmpty())
        std::ranges::for_each(totals.notes, console::say);
    if (options.failUnder && comparison->isPatchUnknown) {
        console::say(
            comparison->unsettled.isEmpty()
                ? Tr::tr("Patch coverage cannot be judged, as the diff is empty.")
                : Tr::tr("Patch coverage cannot be judged, because of %1.").arg(listOf(comparison->unsettled)));
        return ExitStatus::Incomplete;
    }
    const std::optional<Coverage> &judged = comparison->hasDiff ? totals.patch : totals.head;
    if (!options.failUnder || !judged || judged->percent >= *options.failUnder)
        return ExitStatus::Done;
    console::say(
        (comparison->hasDiff ? Tr::tr("Patch coverage, %1, is under %2.") : Tr::tr("Coverage, %1, is under %2."))
            .arg(judged->percent.text(), options.failUnder->text()));
    return ExitStatus::CheckFailed;
}

} // namespace runboard
