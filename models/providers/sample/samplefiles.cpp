#include "models/providers/sample/samplefiles.h"

#include "models/domain/base/text.h"

#include "models/providers/sample/sampletests.h"
#include <QFile>

namespace runboard::sample {

namespace {

/// What the test runner or the tool printed, for a failure that has it.
QStringList toolOutput(const Run &run, const Job &job)
{
    const Annotation note = job.annotations->value(job.annotations->size() - 2);
    if (note.path.startsWith(u"tests/")) {
        const QString test = testIn(note.path);
        return {u"[ RUN      ] Bvh.SplitsAtMedian"_s,
                u"[       OK ] Bvh.SplitsAtMedian (3 ms)"_s,
                u"[ RUN      ] "_s + test,
                u"%1:%2: Failure"_s.arg(note.path).arg(*note.line),
                note.message,
                u"[  FAILED  ] %1 (41 ms)"_s.arg(test)};
    }
    if (job.runner == u"gpu-7"
        && std::ranges::count(*job.annotations, Annotation::Level::Failure, &Annotation::level) == 1)
        return {u"Rendering scene %1 of 60"_s.arg(run.number % 60),
                u"CUDA error: uncorrectable ECC error encountered"_s};
    if (run.workflow != u"Nightly" || job.annotations->size() > 1)
        return {};
    return {u"Collecting lumen-assets"_s,
            u"ERROR: HTTP error 503 while getting https://packages.example/lumen_assets-4.whl"_s};
}

} // namespace

QString workflowFile(const QString &path)
{
    QFile file(u":/sample/"_s + path.section(u'/', -1));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QByteArray log(const Run &run, const Job &job)
{
    const bool isDocs = run.workflow == u"Docs";
    const bool failed = job.status.outcome == Outcome::Failed;
    // The documentation broke when its runner's image changed.
    QStringList lines{u"##[group]Runner Image"_s,
                      u"Image: "_s + job.labels,
                      isDocs && failed ? u"Version: 2.0"_s : u"Version: 1.0"_s,
                      u"##[endgroup]"_s,
                      u"##[group]Run actions/checkout@v4"_s,
                      u"Checking out "_s + run.commit,
                      u"##[endgroup]"_s,
                      u"##[group]Run ./ci/build"_s,
                      u"\x1b[36;1m./ci/build || echo \"error: the build failed\"\x1b[0m"_s,
                      u"shell: bash -e"_s,
                      u"##[endgroup]"_s};
    const QStringList parts{u"bvh"_s, u"image"_s, u"light"_s, u"material"_s, u"shader"_s, u"texture"_s};
    for (int number = 1; number <= (job.status.outcome == Outcome::Passed ? 240 : 96); ++number) {
        const QString action = isDocs ? u"Reading docs/%1/page%2.rst"_s : u"Building CXX object src/%1/unit%2.cpp.o"_s;
        lines.append(
            u"[%1/240] \x1b[32m%2\x1b[0m"_s.arg(number).arg(action.arg(parts[number % parts.size()]).arg(number)));
    }
    if (isDocs && failed)
        lines.append(u"docs/rendering.rst:41: \x1b[1;31merror:\x1b[0m undefined label: 'denoiser-options'"_s);
    if (failed)
        lines += toolOutput(run, job);
    for (const bool areErrors : {true, false}) {
        for (const Annotation &note : *job.annotations) {
            if ((note.level == Annotation::Level::Failure) != areErrors)
                continue;
            const QString place = note.line ? u"%1:%2: "_s.arg(note.path).arg(*note.line) : QString();
            lines.append((areErrors ? u"##[error]"_s : u"##[warning]"_s) + place
                         + (areErrors && note.path.startsWith(u"src/") ? u"error: "_s : QString()) + note.message);
        }
    }
    lines << u"Post job cleanup."_s << u"Cleaning up orphan processes"_s;

    QByteArray bytes;
    for (const QString &line : std::as_const(lines))
        bytes += (isoText(*job.started) + u' ' + line + u'\n').toUtf8();
    return bytes;
}

} // namespace runboard::sample
