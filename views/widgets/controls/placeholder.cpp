#include "views/widgets/controls/placeholder.h"

#include "views/drawing/painting.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

Placeholder::Placeholder()
{
    const int side = fontMetrics().height() * 3;
    m_emblem->setFixedSize(side, side);
    m_title->setAlignment(Qt::AlignCenter);
    m_explanation->setAlignment(Qt::AlignCenter);
    setLayout(row({stretch,
                   {column({stretch, row({stretch, m_emblem, stretch}), m_title, m_explanation,
                            row({stretch, m_button, stretch}), stretch},
                           10),
                    3},
                   stretch}));
    connect(m_button, &QPushButton::clicked, this, [this] {
        // A copy, as acting may set another state.
        std::invoke(std::function(m_state.action));
    });
}

void Placeholder::setState(State state)
{
    m_state = std::move(state);
    m_title->setText(printable(m_state.title));
    m_explanation->setText(printableLines(m_state.explanation).join(u'\n'));
    m_button->setText(m_state.actionText);
    m_button->setVisible(bool(m_state.action));
    update();
}

void Placeholder::paintEvent(QPaintEvent * /*event*/)
{
    const Theme::Shades &shades = Theme::of(palette())[m_state.mark.tone];
    const QRectF disc = m_emblem->geometry();
    const double inset = disc.width() * 0.29;
    QPainter painter(this);
    drawBox(painter, disc, shades.tint, {}, disc.width() / 2);
    drawGlyph(painter, disc.adjusted(inset, inset, -inset, -inset), m_state.mark.glyph, shades.text);
}

} // namespace runboard
