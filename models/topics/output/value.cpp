#include "models/topics/output/value.h"

namespace runboard {

Value::Value(const QString &text)
{
    if (!text.isEmpty())
        m_content = text;
}

Value::Value(const Word &word)
{
    if (!word.text.isEmpty())
        m_content = word;
}

Value::Value(const QStringList &texts)
    : m_content(Items(texts.begin(), texts.end()))
{
}

Value::Value(Items items)
    : m_content(std::move(items))
{
}

Value::Value(Members members)
    : m_content(std::move(members))
{
}

Value::Value(Stream stream)
    : m_content(std::move(stream))
{
}

Value Value::ofAxes(const Leaves &axes)
{
    Members members;
    members.reserve(size_t(axes.size()));
    for (const auto &[axis, value] : axes)
        members.emplace_back(Member{axis.toUtf8(), {}}).value.m_content = value;
    return members;
}

Members operator+(Members members, const Members &more)
{
    members.insert(members.end(), more.begin(), more.end());
    return members;
}

} // namespace runboard
