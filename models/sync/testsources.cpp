#include "models/sync/testsources.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

namespace runboard {

namespace {

constexpr int emptyRunsTried = 10;
constexpr int emptyArtifactsTried = 3;
constexpr qsizetype mostSourcesRemembered = 2000;
/// An artifact whose name gives no hint is looked into only if it is this small.
constexpr qint64 smallArtifactBytes = qint64(256) << 10;

bool nameMatches(const Artifact &artifact, const QRegularExpression &words)
{
    return artifact.name.toLower().contains(words);
}

bool isNamedForTests(const Artifact &artifact)
{
    static const QRegularExpression words(u"(?<!la)test|unit|result|surefire|trx"_s);
    return nameMatches(artifact, words);
}

QString sourceOf(const Artifact &artifact)
{
    // Runs' numbers and commits are often part of a name.
    static const QRegularExpression varying(uR"([0-9a-f]*\d[0-9a-f]*)"_s);
    return u"artifact/"_s + artifact.name.toLower().remove(varying).left(200);
}

QString sourceOf(const Run &run)
{
    return u"workflow/"_s + run.workflowId;
}

} // namespace

TestSources::TestSources(SyncMarks &marks, Time now)
    : m_barren(marks.barrenSources)
{
    const qint64 week = std::chrono::floor<std::chrono::weeks>(now).time_since_epoch().count();
    if (std::exchange(marks.barrenWeek, week) != week)
        m_barren.clear();
}

std::vector<Artifact> TestSources::candidates(std::vector<Artifact> artifacts)
{
    static const QRegularExpression hint(u"report|spec|xml"_s);
    static const QRegularExpression coverage(u"cov(erage)?\\b|cobertura|jacoco"_s);
    static const QRegularExpression otherFile(
        uR"(\.(html?|css|js|png|jpe?g|gif|svg|mp4|webm|txt|log|whl|jar|deb|rpm|exe)$)"_s);
    std::erase_if(artifacts, [](const Artifact &artifact) {
        // Some services tell no sizes.
        const bool isSmall = artifact.bytes > 0 && artifact.bytes <= smallArtifactBytes;
        return nameMatches(artifact, otherFile)
            || (!isNamedForTests(artifact)
                && (nameMatches(artifact, coverage) || (!nameMatches(artifact, hint) && !isSmall)));
    });
    std::ranges::stable_partition(artifacts, isNamedForTests);
    return artifacts;
}

bool TestSources::isBarren(const Run &run) const
{
    return !isFailure(run.status.outcome) && run.attempt == 1 && m_barren.value(sourceOf(run)) >= emptyRunsTried;
}

bool TestSources::isBarren(const Artifact &artifact) const
{
    return (!isNamedForTests(artifact) || artifact.bytes > smallArtifactBytes)
        && m_barren.value(sourceOf(artifact)) >= emptyArtifactsTried;
}

void TestSources::note(const Run &run, bool hadReports)
{
    // A run that was stopped may not have come to its tests.
    if (hadReports || run.status.outcome == Outcome::Passed)
        note(sourceOf(run), hadReports);
}

void TestSources::note(const Artifact &artifact, bool hadReports)
{
    note(sourceOf(artifact), hadReports);
}

void TestSources::note(const QString &source, bool hadReports)
{
    if (m_barren.size() >= mostSourcesRemembered && !m_barren.contains(source))
        return;
    int &count = m_barren[source];
    count = hadReports || count < 0 ? -1 : count + 1;
}

} // namespace runboard
