"""Adding gives the same total early or late, once or often, so the reducer can combine too."""

from reducer import main

main()
