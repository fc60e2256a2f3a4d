"""The source of the portraits and scenery in `static/ready/`. `make pictures` draws them."""
