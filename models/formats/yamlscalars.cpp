#include "models/formats/yamlscalars.h"

#include "models/domain/base/text.h"
#include "models/formats/workflowfile.h"
#include <QRegularExpression>
#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace runboard {

using namespace Qt::StringLiterals;

namespace {

/// Aliases let a small file describe a huge tree. Each step of a value's path counts.
constexpr qsizetype mostOutlineSteps = 2'000'000;

class OutlineBuilder : public YAML::EventHandler
{
public:
    OutlineBuilder(const QByteArray &file, qsizetype start)
        : m_file(file)
        , m_start(start)
    {
    }

    YamlOutline outline;

    bool isExhausted() const { return m_steps > mostOutlineSteps; }

    void OnDocumentStart(const YAML::Mark &) override {}
    void OnDocumentEnd() override {}
    void OnAnchor(const YAML::Mark &, const std::string &name) override
    {
        outline.anchors.append(QString::fromStdString(name));
    }
    void OnNull(const YAML::Mark &, YAML::anchor_t) override { endNode({}); }
    void OnSequenceStart(const YAML::Mark &, const std::string &, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override
    {
        open(anchor, true);
    }
    void OnMapStart(const YAML::Mark &, const std::string &, YAML::anchor_t anchor, YAML::EmitterStyle::value) override
    {
        open(anchor, false);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

    void OnScalar(const YAML::Mark &mark, const std::string &, YAML::anchor_t anchor, const std::string &bytes) override
    {
        const QString value = QString::fromStdString(bytes);
        // A key matters only if an alias makes a value of it.
        if (!awaitsKey() || anchor != 0) {
            m_anchored[anchor] = {outline.scalars.size(), outline.scalars.size() + 1, path().size()};
            add({path(), value, ++m_nodes, offsetOf(bytes, m_start + mark.pos), mark.line + 1});
        }
        endNode(value);
    }

    void OnAlias(const YAML::Mark &, YAML::anchor_t anchor) override
    {
        const auto [first, end, depth] = m_anchored[anchor];
        const QStringList place = path();
        for (size_t index = first; index < end && !isExhausted(); ++index) {
            YamlScalar copy = outline.scalars[index];
            copy.path =
                awaitsKey() || (copy.path.isEmpty() && depth > 0) ? QStringList() : place + copy.path.mid(depth);
            add(std::move(copy));
        }
        endNode(end == first + 1 && !isExhausted() ? outline.scalars[first].value : QString());
    }

private:
    /// The scalars of a node, and how long its own path is.
    struct Extent
    {
        size_t first = 0;
        size_t end = 0;
        qsizetype depth = 0;
    };

    struct Collection
    {
        YAML::anchor_t anchor = 0;
        Extent extent;
        bool isList = false;
        /// Keys and values both count.
        int items = 0;
        QString key;
    };

    bool awaitsKey() const { return !m_open.empty() && !m_open.back().isList && m_open.back().items % 2 == 0; }

    QStringList path() const
    {
        QStringList keys;
        if (awaitsKey())
            return keys;
        for (const Collection &each : m_open) {
            // What a merge key brings in belongs to the map around it.
            if (each.key != u"<<")
                keys.append(each.isList ? u"[%1]"_s.arg(each.items) : each.key);
        }
        return keys;
    }

    void add(YamlScalar scalar)
    {
        m_steps += 1 + scalar.path.size();
        if (!isExhausted())
            outline.scalars.push_back(std::move(scalar));
    }

    void open(YAML::anchor_t anchor, bool isList)
    {
        m_open.push_back({anchor, {outline.scalars.size(), 0, path().size()}, isList});
    }

    void close()
    {
        m_open.back().extent.end = outline.scalars.size();
        m_anchored[m_open.back().anchor] = m_open.back().extent;
        m_open.pop_back();
        endNode({});
    }

    void endNode(const QString &value)
    {
        if (awaitsKey())
            m_open.back().key = value;
        if (!m_open.empty())
            ++m_open.back().items;
    }

    /// A node begins with its anchor and its tag, and then a quote or the head of a block.
    std::optional<qsizetype> offsetOf(const std::string &bytes, qsizetype node) const
    {
        constexpr qsizetype longestHead = 400;
        static const QRegularExpression head(uR"(\A(?:[&!]\S*\s+(?:#.*\s+)*)*(?:["']|[|>][-+\d]*\s+(?:#.*\s+)*)?)"_s);
        const qsizetype offset = node + head.match(QString::fromLatin1(m_file.mid(node, longestHead))).capturedLength();
        return m_file.mid(offset, std::ssize(bytes)) == QByteArrayView(bytes) ? std::optional(offset) : std::nullopt;
    }

    const QByteArray &m_file;
    qsizetype m_start;
    std::vector<Collection> m_open;
    std::map<YAML::anchor_t, Extent> m_anchored;
    int m_nodes = 0;
    qsizetype m_steps = 0;
};

} // namespace

Result<YamlOutline> outlineOfYaml(const QByteArray &file)
{
    if (file.size() > maxWorkflowFileBytes)
        return failure(Error::Kind::BadInput, Tr::tr("it is past the limit of 1 MB"));
    // yaml-cpp leaves a byte order mark out of its positions.
    const qsizetype start = file.startsWith("\xEF\xBB\xBF") ? 3 : 0;
    try {
        std::istringstream stream(file.toStdString());
        OutlineBuilder builder(file, start);
        YAML::Parser(stream).HandleNextDocument(builder);
        if (builder.isExhausted())
            return failure(Error::Kind::BadInput, Tr::tr("it has too many values once its aliases are followed"));
        return std::move(builder.outline);
    } catch (const YAML::Exception &exception) {
        return failure(
            Error::Kind::BadInput,
            Tr::tr("line %1: %2").arg(QString::number(exception.mark.line + 1), QString::fromStdString(exception.msg)));
    }
}

} // namespace runboard
