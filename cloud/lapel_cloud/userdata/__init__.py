"""One user's memories, as the cloud browses, corrects, answers from and exports them."""
