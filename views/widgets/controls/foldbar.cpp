#include "views/widgets/controls/foldbar.h"

#include "models/domain/base/text.h"
#include "views/widgets/controls/controls.h"

namespace runboard {

FoldBar::FoldBar()
    : m_row(new QHBoxLayout(this))
{
    m_row->setContentsMargins({});
    m_row->addStretch();
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void FoldBar::setFolds(const std::map<int, QString> &folds)
{
    for (const auto &[key, button] : m_buttons)
        button->setVisible(folds.contains(key));
    for (const auto &[key, text] : folds) {
        const auto [entry, isNew] = m_buttons.try_emplace(key);
        QPushButton *&button = entry->second;
        if (isNew) {
            button = linkButton({});
            button->setCheckable(true);
            m_row->insertWidget(int(std::distance(m_buttons.begin(), entry)), button);
            connect(button, &QPushButton::clicked, this, &FoldBar::toggled);
        }
        button->setText((button->isChecked() ? u"▾ "_s : u"▸ "_s) + text);
    }
    setVisible(!folds.empty());
}

bool FoldBar::isOpen(int key) const
{
    return m_buttons.contains(key) && m_buttons.at(key)->isChecked();
}

} // namespace runboard
