"""The world as it is. An import contract keeps everything that faces players out of here."""
