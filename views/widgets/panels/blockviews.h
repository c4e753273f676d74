#pragma once

#include "models/topics/output/document.h"
#include <QWidget>

namespace runboard {

/// Shows one block of a document.
class BlockView : public QWidget
{
    Q_OBJECT

public:
    /// One that can show any block of this kind.
    static BlockView *create(const Block &block);

    virtual void setBlock(const Block &block) = 0;

signals:
    void placeRequested(const runboard::Place &place);
    /// For the rows that a table leaves out.
    void moreRequested();
};

} // namespace runboard
