#include "models/providers/sample/sampletests.h"

#include "models/domain/base/text.h"

#include <QRandomGenerator>
#include <QXmlStreamWriter>

namespace runboard::sample {

namespace {

struct SampleTest
{
    const char *suite;
    const char *name;
    double seconds;
};

constexpr std::array sampleTests{
    SampleTest{"Bvh", "SplitsAtMedian", 0.003},           SampleTest{"Bvh", "RefitsAfterMotion", 1.4},
    SampleTest{"Bvh", "TracesAMillionRays", 21},          SampleTest{"Denoiser", "KeepsEdges", 6.5},
    SampleTest{"Denoiser", "ConvergesOnNoise", 12},       SampleTest{"Lights", "SamplesByPower", 0.8},
    SampleTest{"Lights", "ConservesEnergy", 3.1},         SampleTest{"ShaderCache", "EvictsOldest", 0.4},
    SampleTest{"ShaderCache", "SurvivesTwoWriters", 2.2}, SampleTest{"Streaming", "LoadsLargeTextures", 17},
    SampleTest{"Tonemap", "MatchesReference", 0.04}};

// Runs of CI.
constexpr qint64 runThatMendedTheCache = 130;
constexpr qint64 runThatSlowedTheDenoiser = 225;

} // namespace

QString testIn(const QString &path)
{
    if (path.contains(u"tonemap"))
        return u"Tonemap.MatchesReference"_s;
    return path.contains(u"lights") ? u"Lights.ConservesEnergy"_s : u"Streaming.LoadsLargeTextures"_s;
}

QByteArray testReport(const Run &run, const Job &job)
{
    QRandomGenerator dice{quint32(job.id)};
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.writeStartElement(u"testsuite"_s);
    for (const SampleTest &test : sampleTests) {
        const QString name = QString::fromLatin1(test.name);
        const QString suite = QString::fromLatin1(test.suite);
        const double slowing = name == u"ConvergesOnNoise" && run.number >= runThatSlowedTheDenoiser ? 3 : 1;
        xml.writeStartElement(u"testcase"_s);
        xml.writeAttribute(u"classname"_s, suite);
        xml.writeAttribute(u"name"_s, name);
        xml.writeAttribute(u"time"_s,
                           QString::number(test.seconds * slowing * (job.name.contains(u"Debug") ? 2 : 1)
                                           * (0.9 + dice.bounded(0.2))));
        for (const Annotation &note : *job.annotations) {
            if (note.path.startsWith(u"tests/") && testIn(note.path) == suite + u'.' + name)
                xml.writeTextElement(u"failure"_s,
                                     u"%1:%2\n%3"_s.arg(note.path, QString::number(*note.line), note.message));
        }
        if (name == u"SurvivesTwoWriters" && run.number < runThatMendedTheCache && dice.bounded(12) == 0)
            xml.writeTextElement(u"flakyFailure"_s, u"the cache's index was read while it was written"_s);
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes;
}

} // namespace runboard::sample
