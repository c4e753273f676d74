#pragma once

#include "models/domain/base/text.h"
#include "models/topics/output/mark.h"
#include <QEvent>
#include <QFont>
#include <QLabel>
#include <QMargins>
#include <QPaintEvent>

namespace runboard {

/// Layouts ask for the same heights many times over, and QLabel shapes its text anew each time.
class MeasuredLabel : public QLabel
{
public:
    int heightForWidth(int width) const final;

protected:
    virtual int measureHeight(int width) const { return QLabel::heightForWidth(width); }

private:
    mutable std::tuple<QString, QFont, QMargins> m_measured;
    mutable QHash<int, int> m_heights;
};

/// A label that never reads its text as markup.
class Label : public MeasuredLabel
{
public:
    enum class Fit { Whole, Wrap, Elide };

    explicit Label(const QString &text = {}, Tone tone = Tone::Plain, Fit fit = Fit::Whole);

    void setTone(Tone tone);
    Label *strong(double scale = 1);
    QSize minimumSizeHint() const override;

protected:
    int measureHeight(int width) const override;
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    int wrappingAt(int width) const;

    Tone m_tone;
    Fit m_fit;
};

/// A headline in bold that runs on into its detail.
class SummaryLabel : public MeasuredLabel
{
public:
    SummaryLabel();

    void setSummary(const Summary &summary);
    const Summary &summary() const { return m_summary; }

protected:
    void changeEvent(QEvent *event) override;

private:
    Summary m_summary;
};

/// A mark and a word on a tinted pill.
class Badge : public QLabel
{
public:
    Badge();

    void setBadge(Mark mark, const QString &text);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Mark m_mark;
};

} // namespace runboard
